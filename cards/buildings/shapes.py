"""A building's footprint: 2 to 4 connected cells, which may be turned and flipped."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

Offset = tuple[int, int]

MIN_CELLS = 2
MAX_CELLS = 4


class ShapeError(ValueError):
    """`code` is "size" or "scattered"."""

    def __init__(self, code: str) -> None:
        super().__init__(code)
        self.code = code


def _normalised(cells: Iterable[Offset]) -> tuple[Offset, ...]:
    ordered = sorted(set(cells))
    top = min((row for row, _ in ordered), default=0)
    left = min((column for _, column in ordered), default=0)
    return tuple((row - top, column - left) for row, column in ordered)


def _connected(cells: tuple[Offset, ...]) -> bool:
    reached = [cells[0]]
    for row, column in reached:
        reached += [cell for cell in cells if abs(cell[0] - row) + abs(cell[1] - column) == 1 and cell not in reached]
    return len(reached) == len(cells)


@dataclass(frozen=True)
class Shape:
    """(row, column) offsets, sorted and pushed into the top left corner."""

    cells: tuple[Offset, ...]

    def __post_init__(self) -> None:
        object.__setattr__(self, "cells", _normalised(self.cells))
        if not MIN_CELLS <= len(self.cells) <= MAX_CELLS:
            raise ShapeError("size")
        if not _connected(self.cells):
            raise ShapeError("scattered")

    @classmethod
    def from_text(cls, text: str) -> "Shape":
        """Read a drawing such as "##/#.", in which `/` ends a row."""
        rows = enumerate(text.split("/"))
        return cls(tuple((row, column) for row, line in rows for column, mark in enumerate(line) if mark == "#"))

    def __str__(self) -> str:
        return "/".join(
            "".join("#" if (row, column) in self.cells else "." for column in range(self.width))
            for row in range(self.height)
        )

    @property
    def size(self) -> int:
        return len(self.cells)

    @property
    def height(self) -> int:
        return 1 + max(row for row, _ in self.cells)

    @property
    def width(self) -> int:
        return 1 + max(column for _, column in self.cells)

    def turned(self) -> "Shape":
        """A quarter turn clockwise."""
        return Shape(tuple((column, -row) for row, column in self.cells))

    def flipped(self) -> "Shape":
        return Shape(tuple((row, -column) for row, column in self.cells))

    @cached_property
    def orientations(self) -> tuple[tuple[Offset, ...], ...]:
        """Every different way to lay the shape, in a stable order."""
        found = set()
        shape = self
        for _ in range(4):
            found |= {shape.cells, shape.flipped().cells}
            shape = shape.turned()
        return tuple(sorted(found))

    def matches(self, cells: Iterable[Offset]) -> bool:
        """Whether these cells, wherever they lie, are this shape turned or flipped."""
        return _normalised(cells) in self.orientations
