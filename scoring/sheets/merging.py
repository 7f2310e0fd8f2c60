"""What becomes of a column that two people changed from the same start."""

from typing import Any

from cards.toolkit.edits import merge
from scoring import notation
from scoring.rules.grid import Grid
from scoring.rules.pad import FIELD_OF_LINE, Pad
from scoring.rules.table import Community


def outcomes(base: Community, mine: Community, theirs: Community) -> tuple[Community, Community]:
    """The column if mine prevails where we disagree, and if theirs does. When they are equal, nobody need choose.

    Two first entries never mix: in each, a blank box was meant as 0.
    """
    if mine == base:
        return theirs, theirs
    if theirs == base:
        return mine, mine
    if isinstance(base, Pad) and isinstance(mine, Pad) and isinstance(theirs, Pad):
        ours, others = _both_ways(_counts(base), _counts(mine), _counts(theirs))
        return _pad(ours), _pad(others)
    if isinstance(base, Grid) and isinstance(mine, Grid) and isinstance(theirs, Grid):
        return _grids(base, mine, theirs)
    return mine, theirs


def _both_ways(base: dict[str, Any], mine: dict[str, Any], theirs: dict[str, Any]) -> list[dict[str, Any]]:
    return [merge(base, theirs, mine).values, merge(base, mine, theirs).values]


def _counts(pad: Pad) -> dict[str, Any]:
    lines = {name: getattr(pad, name) for name in FIELD_OF_LINE.values()}
    built = {f"card:{each.card.face}": each for each in pad.built}
    return lines | built | {f"measure:{name}": figure for name, figure in pad.measures.items()}


def _pad(counts: dict[str, Any]) -> Pad:
    def under(prefix: str) -> dict[str, Any]:
        return {name.removeprefix(prefix): value for name, value in counts.items() if name.startswith(prefix)}

    lines = {name: counts[name] for name in FIELD_OF_LINE.values()}
    return Pad(**lines, built=tuple(under("card:").values()), measures=under("measure:"))


def _grids(base: Grid, mine: Grid, theirs: Grid) -> tuple[Grid, Grid]:
    """Cell by cell. Buildings go together, as two people give the same number to different ones."""
    ours, others = map(_assembled, _both_ways(_parts(base), _parts(mine), _parts(theirs)))
    return (ours, others) if _is_legal(ours) and _is_legal(others) else (mine, theirs)


def _parts(grid: Grid) -> dict[str, Any]:
    land = {str(index): cell and cell._replace(building=0) for index, cell in enumerate(grid.cells)}
    return land | {"buildings": ([cell.building if cell else 0 for cell in grid.cells], grid.buildings)}


def _assembled(parts: dict[str, Any]) -> Grid:
    numbers, values = parts["buildings"]
    land = [(parts[str(index)], number) for index, number in enumerate(numbers)]
    return Grid(tuple(cell and cell._replace(building=number) for cell, number in land), values)


def _is_legal(grid: Grid) -> bool:
    return not notation.read(notation.to_text(Grid(grid.cells, dict.fromkeys(grid.buildings, 0)))).faults
