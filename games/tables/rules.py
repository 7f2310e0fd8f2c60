"""The few words that both games' rules have in common. Pure."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

Move = dict[str, Any]
Event = dict[str, Any]


class IllegalMove(Exception):
    """Its argument, if any, is a code that the game can put into words."""


@dataclass(frozen=True)
class Decision:
    """What a seat must decide. A seat never meets the same id twice; decisions with one `clock` share a deadline."""

    id: str
    kind: str
    clock: str


@dataclass(frozen=True)
class Outcome:
    """Ranks count from 1, by seat number; tied seats share one. A game stopped before any move has none."""

    ranks: Mapping[int, int]

    @property
    def winners(self) -> tuple[int, ...]:
        return tuple(seat for seat, rank in self.ranks.items() if rank == 1)
