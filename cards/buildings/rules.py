"""The kinds of scoring rule a card's side can have.

A building is always worth its rule's `points`; the kind says how many times its `bonus` is added.
"""

from dataclasses import dataclass
from enum import StrEnum
from typing import ClassVar

from cards.buildings.land import Terrain


class Target(StrEnum):
    """What a rule counts. A terrain counts its cells; only visible relics count."""

    FOREST = "forest"
    DESERT = "desert"
    ASPHALT = "asphalt"
    GRASS = "grass"
    WATER = "water"
    INHABITANT = "inhabitant"
    RELIC = "relic"
    BUILDING = "building"
    SOURCE = "source"
    JUNK = "junk"


@dataclass(frozen=True, kw_only=True)
class Fixed:
    kind: ClassVar[str] = "fixed"
    points: int = 0


@dataclass(frozen=True, kw_only=True)
class OnEdge:
    """The bonus if a side of the building faces the outside, or a place that has no tile yet."""

    kind: ClassVar[str] = "on_edge"
    points: int = 0
    bonus: int = 1


@dataclass(frozen=True, kw_only=True)
class PerNeighbour:
    """The bonus for each target next to the building, counted `limit` times at most."""

    kind: ClassVar[str] = "per_neighbour"
    points: int = 0
    bonus: int = 1
    target: Target
    diagonals: bool = True
    limit: int | None = None


@dataclass(frozen=True, kw_only=True)
class PerInCommunity:
    """The bonus for every `every` targets in the whole community, counted `limit` times at most."""

    kind: ClassVar[str] = "per_in_community"
    points: int = 0
    bonus: int = 1
    target: Target
    every: int = 1
    limit: int | None = None

    def __post_init__(self) -> None:
        if self.every < 1:
            raise ValueError("`every` starts at 1")


@dataclass(frozen=True, kw_only=True)
class PerRelicKind:
    """The bonus for each different kind of visible relic in the community; tokens are one kind."""

    kind: ClassVar[str] = "per_relic_kind"
    points: int = 0
    bonus: int = 1


@dataclass(frozen=True, kw_only=True)
class PerCopy:
    """The bonus for each other copy of this building in the community."""

    kind: ClassVar[str] = "per_copy"
    points: int = 0
    bonus: int = 1
    limit: int | None = None


@dataclass(frozen=True, kw_only=True)
class PerInhabitantOn:
    """The bonus for each inhabitant on the building, who also scores as an inhabitant."""

    kind: ClassVar[str] = "per_inhabitant_on"
    points: int = 0
    bonus: int = 1
    limit: int | None = None


@dataclass(frozen=True, kw_only=True)
class MostCopies:
    """The bonus for having the most copies at the table: on each copy, or on only one if `once`."""

    kind: ClassVar[str] = "most_copies"
    points: int = 0
    bonus: int = 1
    ties_win: bool = True
    once: bool = False


@dataclass(frozen=True, kw_only=True)
class LargestSegment:
    """The bonus for having the table's largest segment, of `terrain` or of any terrain."""

    kind: ClassVar[str] = "largest_segment"
    points: int = 0
    bonus: int = 1
    terrain: Terrain | None = None
    ties_win: bool = True
    once: bool = False


Rule = (
    Fixed
    | OnEdge
    | PerNeighbour
    | PerInCommunity
    | PerRelicKind
    | PerCopy
    | PerInhabitantOn
    | MostCopies
    | LargestSegment
)

RULE_KINDS: dict[str, type[Rule]] = {kind.kind: kind for kind in Rule.__args__}
