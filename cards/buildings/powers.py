"""A building's power: it puts pieces somewhere, once or on each of its owner's turns."""

from dataclasses import dataclass
from enum import StrEnum

from cards.buildings.land import Terrain


class Piece(StrEnum):
    INHABITANT = "inhabitant"
    RELIC = "relic"
    JUNK = "junk"


class Place(StrEnum):
    """Where a piece goes, in the recipient's community. "Around" means on an empty cell."""

    AROUND_THIS_BUILDING = "around_this_building"
    AROUND_A_BUILDING = "around_a_building"
    AROUND_AN_INHABITANT = "around_an_inhabitant"
    ON_THIS_BUILDING = "on_this_building"
    ON_A_BUILDING = "on_a_building"

    @property
    def on_building(self) -> bool:
        return self in (Place.ON_THIS_BUILDING, Place.ON_A_BUILDING)

    @property
    def this_building(self) -> bool:
        return self in (Place.ON_THIS_BUILDING, Place.AROUND_THIS_BUILDING)


class Recipient(StrEnum):
    OWNER = "owner"
    ONE_NEIGHBOUR = "one_neighbour"
    EACH_NEIGHBOUR = "each_neighbour"


class PowerError(ValueError):
    """`code` is "junk_for_owner", "only_inhabitants_on_buildings", "this_building_elsewhere" or "count"."""

    def __init__(self, code: str) -> None:
        super().__init__(code)
        self.code = code


@dataclass(frozen=True, kw_only=True)
class Power:
    """The owner puts `count` pieces in each recipient's community, as far as there is room.

    `diagonals` and `terrain` (only cells of that terrain) apply to the places "around";
    `capacity` (a building that holds so many inhabitants takes no more) to the places "on".
    The power first acts on the turn of building if `at_once`, else on the owner's next turn;
    it acts again on every later turn if `each_turn`.
    """

    piece: Piece
    place: Place
    recipient: Recipient = Recipient.OWNER
    count: int = 1
    diagonals: bool = True
    terrain: Terrain | None = None
    capacity: int | None = None
    at_once: bool = False
    each_turn: bool = False

    def __post_init__(self) -> None:
        if self.count < 1:
            raise PowerError("count")
        if self.piece is Piece.JUNK and self.recipient is Recipient.OWNER:
            raise PowerError("junk_for_owner")
        if self.place.on_building and self.piece is not Piece.INHABITANT:
            raise PowerError("only_inhabitants_on_buildings")
        if self.place.this_building and self.recipient is not Recipient.OWNER:
            raise PowerError("this_building_elsewhere")

    def acts(self, turns_since_built: int) -> bool:
        """Whether the power acts now; 0 is the turn on which its building is placed."""
        first = 0 if self.at_once else 1
        return turns_since_built >= first if self.each_turn else turns_since_built == first
