"""Worked grids, a short way to draw one, and random legal ones."""

import json
import random
from pathlib import Path

from hypothesis import strategies as st

from cards.buildings.card import Card, Colour
from cards.buildings.land import Relic, Terrain
from cards.buildings.shapes import Shape
from cards.buildings.starter_buildings import BUILDINGS
from scoring import notation
from scoring.rules import masks
from scoring.rules.grid import Cell, Grid

CASES = Path(__file__).parent / "cases"
EXPECTED = json.loads((CASES / "expected.json").read_text())
SCORED = [name for name, expected in EXPECTED.items() if "refused" not in expected]
FORTY_ONE = (CASES / "forty-one.txt").read_text()
# What expected.json says in words, as (code, row, column).
REFUSED = {
    "refused-short-row.txt": [("row_length", 3, 8)],
    "refused-half-source.txt": [("straddling_source", 2, 2)],
    "refused-three-faults.txt": [("unknown_terrain", 1, 1), ("junk_on_inhabitant", 4, 4), ("building_terrains", 7, 1)],
    "refused-building-without-line.txt": [("building_without_line", 1, 1), ("line_without_building", None, None)],
}
STARTER_CARDS = [design.card(colour) for design in BUILDINGS for colour in Colour]


def text_of(corner="", *lines):
    """A full grid whose top left corner is drawn, on a chequer of forest and desert that scores nothing."""
    drawn = [row.split() for row in corner.strip().splitlines()]
    rows = [["FD"[(row + column) % 2] for column in range(8)] for row in range(8)]
    for row, words in zip(rows, drawn, strict=False):
        row[: len(words)] = [under if word == "_" else word for word, under in zip(words, row, strict=False)]
    return "\n".join([*map(" ".join, rows), *lines])


def card_of(rule, shape="##", name="Essai", colour=Colour.VIOLET):
    return Card(name.lower(), name, colour, Shape.from_text(shape), (2, 3, 4), rule)


def grid_of(corner="", *values):
    """Buildings 1, 2… are the given points or cards."""
    grid = notation.parse(text_of(corner, *(f"{number} = 0" for number in range(1, len(values) + 1))))
    return Grid(grid.cells, dict(enumerate(values, start=1)))


def grids():
    return st.integers(0, 2**32).map(random_grid)


def random_grid(seed):
    chance = random.Random(seed)
    terrains = chance.sample(list(Terrain), chance.randint(1, 5))
    gap_rate = chance.choice([0, 0, 0.2])
    cells = [None] * 64
    for tile in masks.TILES:
        if chance.random() >= gap_rate:
            source = chance.random() < 0.15
            for index in masks.indexes(tile):
                cells[index] = Cell(
                    Terrain.WATER if source else chance.choice(terrains),
                    source=source,
                    gear=chance.random() < 0.2,
                    relic=chance.choice([*Relic, *[None] * 15]),
                )
    buildings = {}
    for _ in range(chance.randint(0, 60)):
        card = chance.choice(STARTER_CARDS)
        top, left = chance.randrange(8), chance.randrange(8)
        spots = [(top + row, left + column) for row, column in chance.choice(card.shape.orientations)]
        under = [cells[8 * row + column] if row < 8 and column < 8 else None for row, column in spots]
        if all(cell and cell.is_empty and not cell.source and cell.terrain == under[0].terrain for cell in under):
            number = len(buildings) + 1
            buildings[number] = chance.choice([card, card, chance.randint(-3, 12)])
            for (row, column), cell in zip(spots, under, strict=True):
                cells[8 * row + column] = cell._replace(building=number, inhabitants=chance.choice([0, 0, 1, 3]))
    pieces = [{"token": True}, {"junk": True}, {"inhabitants": 1}, {"token": True, "junk": True}, *[{}] * 12]
    cells = [cell._replace(**chance.choice(pieces)) if cell and cell.is_empty else cell for cell in cells]
    return Grid(tuple(cells), buildings)
