"""The few words that all games' rules have in common. Pure."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

Move = dict[str, Any]
Event = dict[str, Any]
S = TypeVar("S")


class IllegalMove(Exception):
    """Its argument, if any, is a code that the game can put into words."""


@dataclass(frozen=True)
class Decision:
    """What a seat must decide. A seat never meets the same id twice; decisions with one `clock` share a deadline."""

    id: str
    kind: str
    clock: str


@dataclass(frozen=True)
class Step(Generic[S]):
    """The next state, what the table sees happen, and the move as the log keeps it for a replay."""

    state: S
    events: Sequence[Event] = ()
    move: Move = field(default_factory=dict)


@dataclass(frozen=True)
class Outcome:
    """Ranks count from 1, by seat number; tied seats share one. A game stopped before any move has none."""

    ranks: Mapping[int, int]

    @property
    def winners(self) -> tuple[int, ...]:
        return tuple(seat for seat, rank in self.ranks.items() if rank == 1)
