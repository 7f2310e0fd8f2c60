"""The rules that a board must follow. Pure."""

import re
from collections import Counter
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from typing import Any, NamedTuple

from cards.boards.town import FORMAT, SquareKind, Town

MOST_SQUARES = 200
MOST_EXITS = 3
LONGEST_NAME = 40
LARGEST_SIDE = 2000
IDENTIFIER = re.compile(r"[A-Za-z0-9_-]{1,40}")


class Flaw(NamedTuple):
    rule: str
    place: str = ""


def flaws_of(layout: Any) -> list[Flaw]:
    try:
        if max(len(layout["squares"]), len(layout["streets"])) > MOST_SQUARES:
            return [Flaw("too_big")]
        town = Town.from_json(layout)
        if layout.get("format", FORMAT) != FORMAT or not _well_typed(town):
            return [Flaw("unreadable")]
    except (KeyError, TypeError, ValueError, AttributeError):
        return [Flaw("unreadable")]
    return list(_naming_flaws(town)) or list(_route_flaws(town))


def _well_typed(town: Town) -> bool:
    numbers = [town.width, town.height]
    numbers += [number for street in town.streets for number in (street.x, street.y)]
    numbers += [number for square in town.squares for number in (square.x, square.y)]
    names = [street.key for street in town.streets] + [name for s in town.squares for name in (s.id, *s.next)]
    return (
        all(type(number) is int and 0 <= number <= LARGEST_SIDE for number in numbers)
        and all(IDENTIFIER.fullmatch(name) for name in names)
        and all(isinstance(street.name, str) for street in town.streets)
        and all(isinstance(square.street, str) for square in town.squares)
    )


def _naming_flaws(town: Town) -> Iterator[Flaw]:
    for names in ([square.id for square in town.squares], [street.key for street in town.streets]):
        yield from (Flaw("twice", name) for name, count in Counter(names).items() if count > 1)
    kinds = Counter(square.kind for square in town.squares)
    if kinds[SquareKind.START] != 1 or kinds[SquareKind.BAR] != 1:
        yield Flaw("ends")
    for street in town.streets:
        if not 0 < len(street.name.strip()) <= LONGEST_NAME:
            yield Flaw("street_name", street.key)
    for square in town.squares:
        if square.street and square.street not in town.street:
            yield Flaw("unknown_street", square.id)
        if square.kind == SquareKind.IMAGE and not square.street:
            yield Flaw("image_without_street", square.id)
        if any(following not in town.square for following in square.next):
            yield Flaw("unknown_square", square.id)
        if len(square.next) > MOST_EXITS or len(set(square.next)) < len(square.next):
            yield Flaw("exits", square.id)
        if square.x > town.width or square.y > town.height:
            yield Flaw("outside", square.id)


def _route_flaws(town: Town) -> Iterator[Flaw]:
    """Only the two ends of a cut are at fault, not the squares that it strands."""
    try:
        TopologicalSorter(town.previous).prepare()
    except CycleError as cycle:
        yield Flaw("loop", cycle.args[1][0])
        return
    orphans = [square for square in town.square if not town.previous[square] and square != town.start]
    for square in town.square:
        exits = town.square[square].next
        if square in town.impasse_squares:
            entered_once = len(town.previous[square]) == 1 or square in orphans
            if not entered_once or len(exits) > 1 or not town.impasse_squares.issuperset(exits) or square == town.bar:
                yield Flaw("impasse", square)
        elif bool(exits) if square == town.bar else town.impasse_squares.issuperset(exits):
            yield Flaw("no_way_to_bar", square)
    yield from (Flaw("unreachable", square) for square in orphans)
