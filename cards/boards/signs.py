"""Where each street's sign stands and how its name is set, so that it covers no square and no other sign. Pure."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import islice, product
from math import ceil, hypot

from cards.boards.scenery import Box
from cards.boards.town import Square, SquareKind, Town
from cards.toolkit.text import fold

# Alegreya Sans Bold, in hundredths of the font's size. Other letters come from a font that may be much wider.
WIDTHS = {
    15: " ",
    20: "'’",
    25: "il.,!:;",
    30: "jI-()/",
    35: "frtJ1?",
    40: "csz",
    45: "evxyFL2357«»",
    50: "abgkopquCEST04689",
    55: "dhnPYZ",
    60: "ABGKRVX",
    65: "DOQU",
    70: "wHN&æ",
    80: "mMœÆ",
    90: "WŒ",
}
LETTER_WIDTHS = {letter: width for width, letters in WIDTHS.items() for letter in letters}
WIDEST_LETTER = 100
FONT_SIZE = 13.5
SMALLER_SIZES = (11.5, 10.0)
SQUARE_RADIUS = 15
# For a whole board, so that a crowded one is still drawn quickly.
MOST_TRIES = 15_000
PAGE_NAME = "La Page Blanche"
# A street runs across the board, so its sign moves more readily sideways.
NUDGES = sorted(product(range(-80, 81, 10), range(-12, 13, 4)), key=lambda nudge: hypot(nudge[0], 3 * nudge[1]))
LEAPS = sorted(product(range(-120, 121, 20), range(-72, 73, 8)), key=lambda leap: hypot(*leap))


@dataclass(frozen=True)
class Sign:
    lines: tuple[str, ...]
    size: float
    width: int
    height: int
    x: int = 0
    y: int = 0

    @property
    def box(self) -> Box:
        return self.x - self.width / 2, self.y - self.height / 2, self.x + self.width / 2, self.y + self.height / 2


def text_width(text: str, size: float) -> float:
    return sum(map(_letter_width, text)) * size / 100


def page_sign(town: Town) -> Sign:
    page = town.square[town.start]
    return _on_board(_set((PAGE_NAME,), FONT_SIZE), page.x, page.y + 38, town)


@lru_cache(maxsize=32)
def street_signs(town: Town) -> dict[str, Sign]:
    """By street key. A sign in the way first slides, then shrinks or takes two lines, and only then leaves."""
    page, bar = town.square[town.start], town.square[town.bar]
    taken = [page_sign(town).box, (page.x - 25, page.y - 29, page.x + 25, page.y + 29), bar_box(bar)]
    signs = {}
    for street in town.streets:
        settings = list(_settings(street.name, town.width))
        near = sorted(town.squares, key=lambda square: hypot(square.x - street.x, square.y - street.y))
        tries = (
            _on_board(setting, street.x + dx, street.y + dy, town)
            for moves, fitting in ((NUDGES, settings), (LEAPS, settings[-2:]))
            for setting in fitting
            for dx, dy in moves
        )
        cramped = _on_board(settings[-1], street.x, street.y, town)
        clear = (sign for sign in islice(tries, MOST_TRIES // len(town.streets)) if _is_clear(sign.box, near, taken))
        signs[street.key] = next(clear, cramped)
        taken.insert(0, signs[street.key].box)
    return signs


def bar_box(bar: Square) -> Box:
    return bar.x - 56, bar.y - 89, bar.x + 56, bar.y + 20


def _letter_width(letter: str) -> int:
    bare = fold(letter).upper() if letter.isupper() else fold(letter)
    return LETTER_WIDTHS.get(letter) or LETTER_WIDTHS.get(bare, WIDEST_LETTER)


def _set(lines: tuple[str, ...], size: float) -> Sign:
    width = 2 * ceil(max(text_width(line, size) for line in lines) / 2) + 14
    return Sign(lines, size, width, round(len(lines) * size + (5.5 if len(lines) == 1 else 3)))


def _settings(name: str, board_width: int) -> Iterator[Sign]:
    """From the easiest to read to the smallest."""
    cuts = [index for index, letter in enumerate(name, 1) if letter in " -"] or [len(name) // 2]
    cut = min(cuts, key=lambda index: abs(index - len(name) / 2))
    halves = (name[:cut].strip(), name[cut:].strip())
    for size in (FONT_SIZE, *SMALLER_SIZES):
        yield from (sign for sign in (_set((name,), size), _set(halves, size)) if sign.width <= board_width - 4)
    if (smallest := _set(halves, SMALLER_SIZES[-1])).width > board_width - 4:
        yield _set(halves, round(smallest.size * max(board_width - 24, 1) / smallest.width, 1))


def _on_board(sign: Sign, x: int, y: int, town: Town) -> Sign:
    across, down = sign.width // 2 + 2, ceil(sign.height / 2)
    return replace(sign, x=min(max(x, across), town.width - across), y=min(max(y, down), town.height - down))


def _is_clear(box: Box, squares: Sequence[Square], taken: Sequence[Box]) -> bool:
    left, top, right, bottom = box
    for square in squares:
        radius = SQUARE_RADIUS + (2 if square.kind in {SquareKind.SURPRISE, SquareKind.ROUNDABOUT} else 0)
        if hypot(max(left - square.x, 0, square.x - right), max(top - square.y, 0, square.y - bottom)) < radius:
            return False
    return not any(left < r and right > o and top < b and bottom > t for o, t, r, b in taken)
