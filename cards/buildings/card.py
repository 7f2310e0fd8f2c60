"""Buildings, their two sides, and the frozen card that a game or a sheet keeps."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from cards.buildings.names import fold
from cards.buildings.powers import Power
from cards.buildings.rules import Rule
from cards.buildings.shapes import Shape

CATEGORY_SIZES = (2, 2, 3, 3, 4)

Supply = tuple[int, int, int]
"""How many tiles of a building are in play with 2, 3 and 4 players."""


class Colour(StrEnum):
    VIOLET = "violet"
    ORANGE = "orange"


@dataclass(frozen=True)
class Side:
    rule: Rule
    power: Power | None = None


@dataclass(frozen=True)
class Card:
    """A building with one side up. Cards with the same `key` are copies of each other.

    A card with `any_shape` was typed in to be scored, never played: its shape and its supply mean nothing.
    """

    key: str
    name: str
    colour: Colour
    shape: Shape
    supply: Supply
    rule: Rule
    power: Power | None = None
    unofficial: bool = True
    any_shape: bool = False

    @classmethod
    def typed_in(cls, name: str, colour: Colour, rule: Rule) -> "Card":
        shape = Shape.from_text("##")
        return cls(f"typed:{fold(name)}", name, colour, shape, (0, 0, 0), rule, unofficial=False, any_shape=True)

    @property
    def face(self) -> str:
        """Its name and side, as they are compared."""
        return f"{fold(self.name)} {self.colour}"

    def supply_for(self, players: int) -> int:
        return self.supply[players - 2]


@dataclass(frozen=True, kw_only=True)
class Design:
    """A building with both its sides."""

    key: str
    name: str
    shape: Shape
    supply: Supply
    violet: Side
    orange: Side
    unofficial: bool = True

    def card(self, colour: Colour) -> Card:
        side = self.violet if colour is Colour.VIOLET else self.orange
        return Card(self.key, self.name, colour, self.shape, self.supply, side.rule, side.power, self.unofficial)


@dataclass(frozen=True, kw_only=True)
class Lineup:
    """A category or a mix: five buildings, by key, each with the side suggested for it."""

    key: str
    name: str
    description: str
    picks: tuple[tuple[str, Colour], ...]
    is_mix: bool = False
    first_game: bool = False


def fits_category(shapes: Iterable[Shape]) -> bool:
    """A category has two buildings of 2 cells, two of 3 and one of 4."""
    return tuple(sorted(shape.size for shape in shapes)) == CATEGORY_SIZES
