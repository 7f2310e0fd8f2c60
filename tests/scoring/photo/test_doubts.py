"""Which doubts must be confirmed."""

import random
from dataclasses import replace
from itertools import product

import pytest

from cards.buildings.land import Terrain
from scoring import notation
from scoring.rules.doubts import Doubt, decisive
from scoring.rules.grid import Cell, Grid
from scoring.rules.scorer import score

FOREST = frozenset({Terrain.FOREST})


def total(grid):
    return score(grid).total


def with_top_row(letters):
    """Below it is a chequerboard, which makes no segment."""
    rows = [letters, *(("AH", "HA")[row % 2] * 4 for row in range(7))]
    return notation.parse("\n".join(" ".join(row) for row in rows))


@pytest.mark.parametrize(
    ("row", "doubted", "to_confirm"),
    [("FFFFFFDE", [6], [6]), ("FFFFFDEE", [5], []), ("FFFFFDDE", [5, 6], [5, 6]), ("FFFFFFFD", [7], [])],
)
def test_doubts_matter_at_the_threshold_alone_or_together(row, doubted, to_confirm):
    doubts = {index: Doubt(1 << index, FOREST) for index in doubted}
    assert decisive(with_top_row(row), list(doubts.values()), total) == [doubts[index] for index in to_confirm]


def test_a_possible_source_matters_only_where_it_would_score():
    central, corner = (Doubt(0x0303 << index, frozenset(), source=True) for index in (18, 0))
    assert decisive(with_top_row("FDFDFDFD"), [central, corner], total) == [central]


@pytest.mark.parametrize("seed", range(40))
def test_once_no_doubt_is_decisive_no_answer_changes_the_score(seed):
    dice, terrains = random.Random(seed), list(Terrain)[:3]
    grid = Grid(tuple(Cell(dice.choice(terrains)) for _ in range(64)))
    doubts = [Doubt(1 << index, frozenset(terrains)) for index in dice.sample(range(16, 40), 5)]
    while weighty := decisive(grid, doubts, total):
        doubts.remove(weighty[0])
    for answers in product(terrains, repeat=len(doubts)):
        cells = list(grid.cells)
        for doubt, terrain in zip(doubts, answers, strict=True):
            cells[doubt.cells.bit_length() - 1] = Cell(terrain)
        assert total(replace(grid, cells=tuple(cells))) == total(grid)
