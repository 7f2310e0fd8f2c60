"""Our own 104 tiles: 4 start tiles, 10 energy sources, and 18 patterns in each of the 5 terrains."""

from itertools import cycle

from cards.tiles.tile import LETTERS, RELIC_MARKS, SOURCE_TEXT, Tile

SOURCES = 10
# These go out in the order of play. First pick of a fresh row is worth about two points, hence the others' relics.
START_TILES = ("F+ H / D E+", "D+ F*f / A*c H+", "A+ D*b / E*t F+", "H+ E*c / A*b D+")
# a, b, c and d stand for different terrains; + is a gear and * a relic.
PATTERNS = (
    "a+ a+ / a a",
    "a+ a / a a*",
    "a+ a+ / b b",
    "a+ a / b b*",
    "a+ a / b+ b",
    "a+ a / b b+",
    "a a+ / a b*",
    "a a+ / a+ b",
    "a+ a+ / a b",
    "a a / a* b+",
    "a+ a+ / b c*",
    "a+ a / b+ c",
    "a a* / b+ c+",
    "a a+ / b* c",
    "a+ b / c* d+",
    "a* a / b b*",
    "a+ a+ / b+ c",
    "a a+ / a* a+",
)


def starter_tiles() -> dict[int, Tile]:
    """By number, from 1. Each terrain plays each part of each pattern once, and the relics take turns."""
    letters, relics = list(LETTERS.values()), cycle(RELIC_MARKS.values())
    texts = [SOURCE_TEXT] * SOURCES
    for rank, pattern in enumerate(PATTERNS):
        stride = 1 + rank % 4
        for first in range(len(letters)):
            cast = {part: letters[(first + stride * step) % len(letters)] for step, part in enumerate("abcd")}
            texts.append("".join(next(relics) if sign == "*" else cast.get(sign, sign) for sign in pattern))
    tiles = [*(Tile.from_text(text, start=True) for text in START_TILES), *map(Tile.from_text, texts)]
    return dict(enumerate(tiles, 1))
