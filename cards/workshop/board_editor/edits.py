"""Changes to a draft board. A draft may break the rules of play, but never names a missing square or street."""

import math
import secrets
from collections.abc import Collection, Mapping
from dataclasses import replace
from itertools import count, pairwise, product
from typing import Any

from cards.boards.checking import MOST_EXITS
from cards.boards.town import Square, SquareKind, Street, Town

ENDS = {SquareKind.START, SquareKind.BAR}
SQUARE_ROOM = 42
Point = tuple[int, int]


def change_square(town: Town, square: str, /, **changes: Any) -> Town:
    return replace(town, squares=tuple(replace(s, **changes) if s.id == square else s for s in town.squares))


def change_street(town: Town, street: str, /, **changes: Any) -> Town:
    return replace(town, streets=tuple(replace(s, **changes) if s.key == street else s for s in town.streets))


def rename_streets(town: Town, names: Mapping[str, str]) -> Town:
    return replace(town, streets=tuple(replace(s, name=names.get(s.key, s.name)) for s in town.streets))


def insert_after(town: Town, square: str) -> tuple[Town, str]:
    """A plain square between this one and its first exit, and its id. The squares of its street make room."""
    before = town.square[square]
    after = town.square[before.next[0]] if before.next else None
    x, y = ((before.x + after.x) // 2, (before.y + after.y) // 2) if after else _free_spot(town, before)
    street = before.street or (after.street if after else "")
    added = Square(_unused("case", town.square), SquareKind.PLAIN, x, y, before.next[:1], street)
    town = change_square(town, square, next=(added.id, *before.next[1:]))
    # A street's squares are listed in the order of travel, which is how the editor numbers them.
    index = list(town.square).index(after.id) if after and not before.street else list(town.square).index(square) + 1
    town = replace(town, squares=(*town.squares[:index], added, *town.squares[index:]))
    return _spread(town, street) if street else town, added.id


def open_street(town: Town, square: str, name: str) -> tuple[Town, str]:
    """A new street of one square, whose id is returned: a detour from this square to its first exit."""
    origin = town.square[square]
    x, y = _free_spot(town, origin)
    # Cards name a street by its key alone, which no other board may give to another street, now or later.
    street = Street(f"rue-{secrets.token_hex(5)}", name, x, min(y + SQUARE_ROOM * 2 // 3, town.height))
    added = Square(_unused("case", town.square), SquareKind.IMAGE, x, y, origin.next[:1], street.key)
    town = change_square(town, square, next=(*origin.next, added.id))
    return replace(town, streets=(*town.streets, street), squares=(*town.squares, added)), added.id


def remove_square(town: Town, square: str) -> Town:
    """What led to it now leads to its exits. A street goes with its last square, and leaves no shortcut behind."""
    gone = town.square[square]
    alone = bool(gone.street) and sum(s.street == gone.street for s in town.squares) == 1

    def mended(other: Square) -> Square:
        bridge = () if alone and len(other.next) > 1 else gone.next
        exits = [each for following in other.next for each in (bridge if following == square else (following,))]
        return replace(other, next=tuple(each for each in dict.fromkeys(exits) if each != square)[:MOST_EXITS])

    streets = tuple(street for street in town.streets if not (alone and street.key == gone.street))
    return replace(town, streets=streets, squares=tuple(mended(s) for s in town.squares if s.id != square))


def remove_street(town: Town, street: str) -> Town:
    for square in [s for s in town.squares if s.street == street]:
        town = change_square(town, square.id, street="") if square.kind in ENDS else remove_square(town, square.id)
    return replace(town, streets=tuple(s for s in town.streets if s.key != street))


def _unused(prefix: str, taken: Collection[str]) -> str:
    return next(name for number in count(1) if (name := f"{prefix}-{number}") not in taken)


def _free_spot(town: Town, near: Square) -> Point:
    """The nearest place that no square covers; on a full board, the square's own."""
    offsets = sorted(product(range(-240, 241, 12), repeat=2), key=lambda offset: math.hypot(*offset))
    margin = SQUARE_ROOM // 2
    for x, y in ((near.x + dx, near.y + dy) for dx, dy in offsets):
        inside = margin <= x <= town.width - margin and margin <= y <= town.height - margin
        if inside and all(math.dist((x, y), (s.x, s.y)) >= SQUARE_ROOM for s in town.squares):
            return x, y
    return near.x, near.y


def _spread(town: Town, street: str) -> Town:
    """Spaces a street's squares evenly along the line that they draw."""
    squares = [square for square in town.squares if square.street == street]
    line = [(square.x, square.y) for square in squares]
    length = sum(math.dist(*leg) for leg in pairwise(line))
    for number, square in enumerate(squares[1:-1], 1):
        x, y = _along(line, length * number / (len(squares) - 1))
        town = change_square(town, square.id, x=x, y=y)
    return town


def _along(line: list[Point], distance: float) -> Point:
    for start, end in pairwise(line):
        leg = math.dist(start, end)
        if distance < leg:
            share = distance / leg
            return round(start[0] + (end[0] - start[0]) * share), round(start[1] + (end[1] - start[1]) * share)
        distance -= leg
    return line[-1]
