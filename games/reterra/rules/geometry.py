"""Tiles lie on places and pieces on spots. Both count (row, column) from the start tile, and may be negative."""

from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from cards.tiles.tile import QUARTERS

SIDE = 4
"""A community is at most this many tiles high and wide."""

Place = tuple[int, int]
Spot = tuple[int, int]

SIDES = ((-1, 0), (0, -1), (0, 1), (1, 0))
SIDES_AND_CORNERS = (*SIDES, (-1, -1), (-1, 1), (1, -1), (1, 1))


class Bounds(NamedTuple):
    top: int
    left: int
    bottom: int
    right: int

    @classmethod
    def of(cls, points: Iterable[tuple[int, int]]) -> "Bounds":
        rows, columns = zip(*points, strict=True)
        return cls(min(rows), min(columns), max(rows), max(columns))

    def can_reach(self, place: Place) -> bool:
        """Whether tiles within these bounds and one more on this place would still fit in 4×4."""
        return self.bottom - SIDE < place[0] < self.top + SIDE and self.right - SIDE < place[1] < self.left + SIDE


def spots_of(place: Place) -> list[Spot]:
    return [(2 * place[0] + row, 2 * place[1] + column) for row, column in QUARTERS]


def central_places(corner: Place) -> set[Place]:
    """Those that end up surrounded, in the 4×4 that has this top left place."""
    return {(corner[0] + 1 + row, corner[1] + 1 + column) for row, column in QUARTERS}


def place_of(spot: Spot) -> Place:
    return spot[0] // 2, spot[1] // 2


def next_to(points: Collection[tuple[int, int]], *, diagonals: bool = False) -> set[tuple[int, int]]:
    """All that touches one of these, which may include some of them."""
    steps = SIDES_AND_CORNERS if diagonals else SIDES
    return {(row + down, column + across) for row, column in points for down, across in steps}


def connected(spots: Iterable[Spot]) -> Iterator[list[Spot]]:
    """Split into the parts that are joined by their sides."""
    left = set(spots)
    while left:
        part = [left.pop()]
        for row, column in part:
            for spot in ((row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)):
                if spot in left:
                    left.remove(spot)
                    part.append(spot)
        yield part
