"""A score and its explanation, as data. `scoring.presentation.wording` puts it into words."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from cards.buildings.card import Card
from cards.buildings.land import Relic, Terrain


class Line(StrEnum):
    """The rulebook's six lines, in its order."""

    SEGMENTS = "segments"
    ENERGY = "energy"
    RELICS = "relics"
    INHABITANTS = "inhabitants"
    BUILDINGS = "buildings"
    JUNK = "junk"


class Reason(StrEnum):
    SEGMENT = "segment"
    SOURCE = "source"
    PRINTED_RELICS = "printed_relics"
    TOKENS = "tokens"
    INHABITANTS = "inhabitants"
    TYPED_BUILDING = "typed_building"
    CARD_BUILDING = "card_building"
    JUNK = "junk"
    # What just missed.
    SHORT_SEGMENT = "short_segment"
    SOURCE_ON_EDGE = "source_on_edge"
    SOURCE_NOT_SURROUNDED = "source_not_surrounded"
    BURIED_RELIC = "buried_relic"
    BURIED_TOKEN = "buried_token"
    # What the reader should know.
    UNFINISHED = "unfinished"
    ASSUMED_ALONE = "assumed_alone"
    ASSUMED_UNSEEN = "assumed_unseen"
    ASSUMED_UNCOUNTED = "assumed_uncounted"
    MISSING_COUNT = "missing_count"
    ASSUMED_NO_COPY = "assumed_no_copy"
    UNNAMED_RELICS = "unnamed_relics"
    OTHER_SHAPE = "other_shape"


class Item(NamedTuple):
    """Points, a near miss or a notice, with its cells as a mask.

    For a card, `amount` is what its rule counted, `evidence` the cells of that, `bonuses` how many
    times the bonus was earned, and `rival` the best figure among the opponents.
    """

    line: Line | None
    reason: Reason
    points: int
    cells: int
    amount: int = 0
    terrain: Terrain | None = None
    relic: Relic | None = None
    building: int = 0
    card: Card | None = None
    evidence: int = 0
    bonuses: int = 0
    rival: int | None = None


@dataclass(frozen=True)
class Score:
    """The six lines, in points. A score that was counted by hand explains only its cards."""

    segments: int = 0
    energy: int = 0
    relics: int = 0
    inhabitants: int = 0
    buildings: int = 0
    junk: int = 0
    building_count: int = 0
    items: tuple[Item, ...] = ()
    misses: tuple[Item, ...] = ()
    notices: tuple[Item, ...] = ()

    @property
    def total(self) -> int:
        return self.segments + self.energy + self.relics + self.inhabitants + self.buildings + self.junk

    @property
    def lines(self) -> dict[str, int]:
        return {line.value: getattr(self, line.value) for line in Line}


def ranks(scores: Sequence[Score], last: Collection[int] = ()) -> list[int]:
    """The highest total is first; a tie goes to the most buildings, and is otherwise shared (1, 1, 3).

    The seats in `last` left the game, and share the last place.
    """
    merits = [
        (0, 0, 0) if seat in last else (1, score.total, score.building_count) for seat, score in enumerate(scores)
    ]
    return [1 + sum(other > merit for other in merits) for merit in merits]
