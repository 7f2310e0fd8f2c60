"""A game's whole state, and the part of it that one seat may see."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from games.reterra.rules.box import Box
from games.reterra.rules.community import Community, Deed, Laid
from scoring.rules.score import Score
from scoring.rules.scorer import score

MOST_PLAYERS = 4
ROUNDS = 15
HAND = 3
ROW = 5
SOURCES_REPLACED = 2


class Phase(StrEnum):
    TILE = "tile"
    BUILD = "build"
    POWER = "power"
    CONFIRM = "confirm"
    WAIT = "wait"
    OVER = "over"


class Task(NamedTuple):
    """The power of the player's `building` has more `pieces` to put, all at one of these `seats`."""

    building: int
    seats: tuple[int, ...]
    pieces: int


class Stage(NamedTuple):
    """A turn's draft after one of its steps."""

    phase: Phase
    communities: tuple[Community, ...]
    tasks: tuple[Task, ...] = ()


class PastTurn(NamedTuple):
    """`row` is what the player chose from; `stood_in` says that the turn was played for them."""

    row: tuple[int, ...]
    replaced: bool
    stood_in: bool


@dataclass(frozen=True)
class State:
    """`communities`, `hands` and `row` change when a turn is confirmed: until then its `draft` is its player's alone.

    `step` counts every step of the turn, those taken back included, so that no decision comes twice.
    """

    box: Box
    first: int
    communities: tuple[Community, ...]
    hands: tuple[tuple[int, ...], ...]
    row: tuple[int, ...]
    pile: tuple[int, ...]
    past: tuple[PastTurn, ...] = ()
    draft: tuple[Stage, ...] = ()
    step: int = 0
    replaced: bool = False
    taken_back: Laid | None = None
    forfeits: frozenset[int] = frozenset()
    stopped: bool = False

    @property
    def turn(self) -> int:
        return len(self.past)

    @property
    def active(self) -> int | None:
        players = len(self.communities)
        return None if self.stopped or self.turn == ROUNDS * players else (self.first + self.turn) % players


@dataclass(frozen=True)
class View:
    """`communities` include the seat's own draft; `confirmed` are those that the whole table sees."""

    box: Box
    seat: int | None
    first: int
    active: int | None
    phase: Phase
    communities: tuple[Community, ...]
    confirmed: tuple[Community, ...]
    tasks: tuple[Task, ...]
    hand: tuple[int, ...]
    hand_sizes: tuple[int, ...]
    row: tuple[int, ...]
    pile_size: int
    past: tuple[PastTurn, ...]
    replaced: bool
    taken_back: Laid | None
    forfeits: frozenset[int]

    @property
    def players(self) -> int:
        return len(self.communities)

    @property
    def turn(self) -> int:
        return len(self.past)

    @property
    def round(self) -> int:
        """From 1 to 15."""
        return min(self.turn // self.players + 1, ROUNDS)

    @property
    def me(self) -> int:
        assert self.seat is not None
        return self.seat

    @property
    def mine(self) -> Community:
        return self.communities[self.me]

    @property
    def row_sources(self) -> list[int]:
        return [tile for tile in self.row if self.box.tiles[tile].source]

    @property
    def can_replace(self) -> bool:
        return self.phase is Phase.TILE and not self.replaced and len(self.row_sources) >= SOURCES_REPLACED

    def supply(self, card: int) -> int:
        return self.box.cards[card].supply_for(self.players) - sum(each.copies(card) for each in self.communities)

    def player_of(self, turn: int) -> int:
        return (self.first + turn) % self.players

    def deeds_of(self, turn: int) -> list[tuple[int, Deed]]:
        """What a turn did, each deed with the seat in whose community it lies; its player's come first."""
        seats = ((self.player_of(turn) + step) % self.players for step in range(self.players))
        return [(seat, deed) for seat in seats for deed in self.communities[seat].deeds if deed.turn == turn]


def view(state: State, seat: int | None) -> View:
    """Never the pile, another's secret tiles or another's draft. A watcher has no seat."""
    active = state.active
    if active is None or active != seat:
        stage = Stage(Phase.OVER if active is None else Phase.WAIT, state.communities)
    else:
        stage = state.draft[-1] if state.draft else Stage(Phase.TILE, state.communities)
    return View(
        box=state.box,
        seat=seat,
        first=state.first,
        active=active,
        phase=stage.phase,
        communities=stage.communities,
        confirmed=state.communities,
        tasks=stage.tasks,
        hand=() if seat is None else state.hands[seat],
        hand_sizes=tuple(map(len, state.hands)),
        row=state.row,
        pile_size=len(state.pile),
        past=state.past,
        replaced=state.replaced,
        taken_back=state.taken_back if stage.phase is Phase.TILE else None,
        forfeits=state.forfeits,
    )


def score_of(community: Community, seat: int, table: Sequence[Community]) -> Score:
    """What this community would score in that seat, against the others at the table."""
    return score(community.grid, [other.survey for number, other in enumerate(table) if number != seat])


def scores(table: Sequence[Community]) -> list[Score]:
    return [score_of(community, seat, table) for seat, community in enumerate(table)]
