"""One cell of the notation: a terrain letter, then marks in any order."""

import re
from functools import lru_cache
from typing import NamedTuple

from cards.buildings.land import Relic, Terrain
from scoring.rules.checks import stacking_faults
from scoring.rules.faults import Code
from scoring.rules.grid import Cell

GAP = "."
MAX_BUILDING = 99
MAX_LENGTH = 48

TERRAINS = {"F": Terrain.FOREST, "D": Terrain.DESERT, "A": Terrain.ASPHALT, "H": Terrain.GRASS, "E": Terrain.WATER}
RELICS = {"*f": Relic.WINDOW, "*c": Relic.CHRONICLES, "*b": Relic.GADGET, "*t": Relic.TUBE, "*": Relic.UNNAMED}
_LETTERS = {terrain: letter for letter, terrain in TERRAINS.items()}
_RELIC_MARKS = {relic: mark for mark, relic in RELICS.items()}
_MARK = re.compile(r"\*[fcbt]?|[0-9]+|.", re.DOTALL)


class CellReading(NamedTuple):
    """`cell` is None for a gap, and for an unknown terrain, whose `building` is still known."""

    cell: Cell | None
    building: int
    faults: tuple[tuple[Code, str], ...]


@lru_cache(maxsize=8192)
def read_cell(word: str) -> CellReading:
    """Callers cut very long words short, so that the cache stays small."""
    if len(word) > MAX_LENGTH:
        return CellReading(None, 0, ((Code.UNKNOWN_MARK, word),))
    if not word:
        return CellReading(None, 0, ((Code.EMPTY_CELL, word),))
    letter = word[0].upper()
    if letter == GAP:
        return CellReading(None, 0, ((Code.MARK_ON_GAP, word),) if len(word) > 1 else ())
    terrain = Terrain.WATER if letter == "S" else TERRAINS.get(letter)
    marks: dict[str, str] = {}
    faults: list[tuple[Code, str]] = []
    for mark in _MARK.findall(word[1:].lower()):
        kind = "number" if mark[0] in "0123456789" else mark[0]
        if kind not in ("number", "+", "*", "o", "@", "x"):
            faults.append((Code.UNKNOWN_MARK, mark))
        elif kind == "number" and not 1 <= int(mark) <= MAX_BUILDING:
            faults.append((Code.BUILDING_NUMBER, mark))
        elif kind in marks and kind != "@":
            faults.append((Code.REPEATED_MARK, word))
        else:
            marks[kind] = mark
    building = int(marks.get("number", 0))
    if terrain is None:
        return CellReading(None, building, ((Code.UNKNOWN_TERRAIN, word),))
    cell = Cell(
        terrain,
        source=letter == "S",
        gear="+" in marks,
        relic=RELICS.get(marks.get("*", "")),
        token="o" in marks,
        inhabitants=word.count("@"),
        junk="x" in marks,
        building=building,
    )
    faults += [(code, word) for code in stacking_faults(cell)]
    return CellReading(cell, building, tuple(dict.fromkeys(faults)))


def letter_of(cell: Cell) -> str:
    return "S" if cell.source else _LETTERS[cell.terrain]


def print_cell(cell: Cell | None) -> str:
    if cell is None:
        return GAP
    return (
        letter_of(cell)
        + (str(cell.building) if cell.building else "")
        + "+" * cell.gear
        + (_RELIC_MARKS[cell.relic] if cell.relic else "")
        + "o" * cell.token
        + "@" * cell.inhabitants
        + "x" * cell.junk
    )
