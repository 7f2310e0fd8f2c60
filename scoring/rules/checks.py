"""What the rules of the game forbid on a grid."""

from collections.abc import Iterator, Sequence

from cards.buildings.shapes import MAX_CELLS, MIN_CELLS
from scoring.rules import masks
from scoring.rules.faults import Code, Fault
from scoring.rules.grid import Cell, row_and_column


def fault_at(code: Code, cells: int, *, building: int | None = None, number: int | None = None) -> Fault:
    """A fault on these cells, named after the first of them."""
    row, column = row_and_column((cells & -cells).bit_length() - 1)
    return Fault(code, row, column, building=building, number=number, cells=cells)


def stacking_faults(cell: Cell) -> Iterator[Code]:
    if cell.junk and cell.building:
        yield Code.JUNK_ON_BUILDING
    if cell.junk and cell.inhabitants:
        yield Code.JUNK_ON_INHABITANT
    if cell.token and cell.inhabitants:
        yield Code.INHABITANT_ON_TOKEN
    if cell.token and cell.building:
        yield Code.TOKEN_ON_BUILDING
    if cell.inhabitants > 1 and not cell.building:
        yield Code.CROWD


def tile_faults(*, sources: int, gaps: int, unread: int) -> Iterator[Fault]:
    """Sources and gaps fill whole tiles. `unread` cells could be anything, so they accuse nobody."""
    stray = sum(tile & sources for tile in masks.TILES if tile & ~(sources | unread)) if sources else 0
    for group in masks.groups(stray):
        tiles = sum(1 for tile in masks.TILES if tile & group)
        yield fault_at(Code.STRADDLING_SOURCE if tiles > 1 else Code.PARTIAL_SOURCE, group, number=tiles)
    for tile in masks.TILES if gaps else ():
        if tile & gaps and tile & ~(gaps | unread):
            yield fault_at(Code.PARTIAL_GAP, tile & gaps)


def building_faults(number: int, mask: int, cells: Sequence[Cell | None], *, unread: int) -> Iterator[Fault]:
    terrains, on_source = set(), 0
    for index in masks.indexes(mask):
        if cell := cells[index]:
            terrains.add(cell.terrain)
            on_source |= cell.source << index
    if on_source:
        yield fault_at(Code.BUILDING_ON_SOURCE, on_source, building=number)
    if len(terrains) > 1:
        yield fault_at(Code.BUILDING_TERRAINS, mask, building=number, number=len(terrains))
    size = mask.bit_count()
    may_go_on = unread and masks.beside(mask) & unread
    if size > MAX_CELLS or (size < MIN_CELLS and not may_go_on):
        yield fault_at(Code.BUILDING_SIZE, mask, building=number, number=size)
    elif next(masks.groups(mask)) != mask and not may_go_on:
        yield fault_at(Code.BUILDING_SCATTERED, mask, building=number)
