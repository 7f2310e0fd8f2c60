"""A community: 8×8 cells in reading order, and what each of its buildings is."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from cards.buildings.card import Card
from cards.buildings.land import Relic, Terrain
from scoring.rules.masks import CELL_COUNT, SIZE, indexes


class Cell(NamedTuple):
    """A cell of an energy source has water as its terrain. `building` is a number from 1, or 0."""

    terrain: Terrain
    source: bool = False
    gear: bool = False
    relic: Relic | None = None
    token: bool = False
    inhabitants: int = 0
    junk: bool = False
    building: int = 0

    @property
    def is_empty(self) -> bool:
        """No building, token or inhabitant; a printed gear or relic does not count."""
        return not (self.token or self.inhabitants or self.junk or self.building)


@dataclass(frozen=True)
class Grid:
    """`cells[8 * row + column]` is None where there is no tile. A building is a card, or typed-in points."""

    cells: tuple[Cell | None, ...] = (None,) * CELL_COUNT
    buildings: Mapping[int, Card | int] = field(default_factory=dict)

    def turned(self) -> "Grid":
        """A quarter turn clockwise."""
        order = (SIZE * (SIZE - 1 - column) + row for row in range(SIZE) for column in range(SIZE))
        return Grid(tuple(self.cells[index] for index in order), self.buildings)

    def mirrored(self) -> "Grid":
        order = (SIZE * row + SIZE - 1 - column for row in range(SIZE) for column in range(SIZE))
        return Grid(tuple(self.cells[index] for index in order), self.buildings)


def row_and_column(index: int) -> tuple[int, int]:
    """Where a cell is, as people count: from 1."""
    return index // SIZE + 1, index % SIZE + 1


# For each row, the places of every set of its cells.
_ROW_PLACES = [[[(row, column + 1) for column in indexes(bits)] for bits in range(256)] for row in range(1, SIZE + 1)]


def places(mask: int) -> list[tuple[int, int]]:
    found: list[tuple[int, int]] = []
    for row, bits in zip(_ROW_PLACES, mask.to_bytes(SIZE, "little"), strict=True):
        if bits:
            found += row[bits]
    return found
