"""Which of a grid's doubtful terrains could change its score, and must therefore be confirmed."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import product

from cards.buildings.land import Terrain
from scoring.rules import masks
from scoring.rules.grid import Grid
from scoring.rules.scorer import SEGMENT_CELLS

# Past this many doubts in one possible segment, all are taken to matter.
MOST_TRIED_TOGETHER = 7


@dataclass(frozen=True)
class Doubt:
    """A cell, a building or a tile, as a mask, and what else it could be."""

    cells: int
    terrains: frozenset[Terrain]
    source: bool = False
    """It could be a source although it is not drawn as one, or the reverse."""


def decisive(grid: Grid, doubts: Sequence[Doubt], outcome: Callable[[Grid], object]) -> list[Doubt]:
    """Those that change the `outcome` alone, and those that make or break a segment together."""
    now = outcome(grid)
    together = {doubt for terrain in Terrain for doubt in _in_segments(grid, doubts, terrain)}
    return [
        doubt for doubt in doubts if doubt in together or any(outcome(other) != now for other in _tried(grid, doubt))
    ]


def _tried(grid: Grid, doubt: Doubt) -> list[Grid]:
    def changed(terrain: Terrain, source: bool) -> Grid:
        cells = (
            cell._replace(terrain=terrain, source=source) if cell and doubt.cells >> index & 1 else cell
            for index, cell in enumerate(grid.cells)
        )
        return replace(grid, cells=tuple(cells))

    is_source = any(cell.source for index in masks.indexes(doubt.cells) if (cell := grid.cells[index]))
    grids = [changed(terrain, False) for terrain in doubt.terrains]
    return [*grids, changed(Terrain.WATER, not is_source)] if doubt.source else grids


def _in_segments(grid: Grid, doubts: Sequence[Doubt], terrain: Terrain) -> list[Doubt]:
    drawn = sum(1 << index for index, cell in enumerate(grid.cells) if cell and cell.terrain is terrain)
    open_doubts = [doubt for doubt in doubts if doubt.terrains and (terrain in doubt.terrains or doubt.cells & drawn)]
    unsure = _union(open_doubts)
    found = []
    for reach in masks.groups(drawn | unsure):
        inside = [doubt for doubt in open_doubts if doubt.cells & reach]
        if reach.bit_count() < SEGMENT_CELLS:
            continue
        if len(inside) > MOST_TRIED_TOGETHER:
            found += inside
            continue
        counts = {
            picks: _segments(
                reach & ~unsure | _union([doubt for doubt, pick in zip(inside, picks, strict=True) if pick])
            )
            for picks in product((False, True), repeat=len(inside))
        }
        found += [
            doubt
            for place, doubt in enumerate(inside)
            if any(count != counts[(*picks[:place], True, *picks[place + 1 :])] for picks, count in counts.items())
        ]
    return found


def _union(doubts: Sequence[Doubt]) -> int:
    cells = 0
    for doubt in doubts:
        cells |= doubt.cells
    return cells


def _segments(cells: int) -> int:
    return sum(group.bit_count() >= SEGMENT_CELLS for group in masks.groups(cells))
