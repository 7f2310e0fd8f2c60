"""A community is the list of what was ever put in it. Nothing moves, so its past can be read from it too."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from itertools import product
from typing import NamedTuple

from cards.buildings.powers import Piece
from games.reterra.rules.box import Box
from games.reterra.rules.geometry import SIDE, Bounds, Place, Spot, next_to, spots_of
from scoring.rules.grid import Cell, Grid
from scoring.rules.masks import CELL_COUNT, SIZE
from scoring.rules.survey import Survey

SETUP = -1
"""The turn on which start tiles are laid. The table's turns count from 0."""


class Laid(NamedTuple):
    turn: int
    tile: int
    place: Place
    turns: int = 0
    secret: bool = False


class Built(NamedTuple):
    turn: int
    card: int
    spots: tuple[Spot, ...]


class Put(NamedTuple):
    """`card` is the building whose power put the piece there, or None for an inhabitant settled on a gear."""

    turn: int
    piece: Piece
    spot: Spot
    card: int | None = None


Deed = Laid | Built | Put


@dataclass(frozen=True)
class Community:
    """Buildings are numbered from 1 in the order of `buildings`."""

    box: Box = field(compare=False, repr=False)
    deeds: tuple[Deed, ...] = ()
    cells: dict[Spot, Cell] = field(default_factory=dict, compare=False, repr=False)
    tiles: tuple[Laid, ...] = field(default=(), compare=False, repr=False)
    buildings: tuple[Built, ...] = field(default=(), compare=False, repr=False)

    def plus(self, *deeds: Deed) -> "Community":
        cells, tiles, buildings = dict(self.cells), self.tiles, self.buildings
        for deed in deeds:
            if isinstance(deed, Laid):
                tiles += (deed,)
                cells.update(zip(spots_of(deed.place), self.box.faces[deed.tile][deed.turns], strict=True))
            elif isinstance(deed, Built):
                buildings += (deed,)
                cells.update({spot: cells[spot]._replace(building=len(buildings)) for spot in deed.spots})
            else:
                cells[deed.spot] = _with_piece(cells[deed.spot], deed.piece)
        return Community(self.box, self.deeds + deeds, cells, tiles, buildings)

    def before(self, turn: int) -> "Community":
        """As it stood when that turn began."""
        return Community(self.box).plus(*(deed for deed in self.deeds if deed.turn < turn))

    @cached_property
    def places(self) -> frozenset[Place]:
        return frozenset(laid.place for laid in self.tiles)

    @cached_property
    def bounds(self) -> Bounds:
        return Bounds.of(self.places)

    @cached_property
    def open_places(self) -> list[Place]:
        """A tile goes along a whole edge of another, and the community stays within 4×4."""
        return sorted(filter(self.bounds.can_reach, next_to(self.places) - self.places))

    @cached_property
    def final_corners(self) -> list[Place]:
        """The top left place of each 4×4 that the community may still become."""
        top, left, bottom, right = self.bounds
        return list(product(range(bottom - SIDE + 1, top + 1), range(right - SIDE + 1, left + 1)))

    @cached_property
    def sources(self) -> frozenset[Place]:
        return frozenset(laid.place for laid in self.tiles if self.box.tiles[laid.tile].source)

    @cached_property
    def grid(self) -> Grid:
        """As the score sheet sees it, pushed into the top left corner."""
        cells: list[Cell | None] = [None] * CELL_COUNT
        corner = 2 * (SIZE * self.bounds.top + self.bounds.left)
        for (row, column), cell in self.cells.items():
            cells[SIZE * row + column - corner] = cell
        return Grid(tuple(cells), {n: self.box.cards[built.card] for n, built in enumerate(self.buildings, 1)})

    @cached_property
    def survey(self) -> Survey:
        return Survey(self.grid)

    def copies(self, card: int) -> int:
        return sum(built.card == card for built in self.buildings)

    def inhabitants_on(self, spots: Iterable[Spot]) -> int:
        return sum(self.cells[spot].inhabitants for spot in spots)


def is_free_gear(cell: Cell) -> bool:
    return cell.gear and cell.is_empty


def _with_piece(cell: Cell, piece: Piece) -> Cell:
    if piece is Piece.INHABITANT:
        return cell._replace(inhabitants=cell.inhabitants + 1)
    return cell._replace(token=True) if piece is Piece.RELIC else cell._replace(junk=True)
