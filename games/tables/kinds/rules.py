"""How a game's state begins, changes and ends at a table."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from random import Random
from typing import Any, Generic, TypeVar, cast

from games.models import Game, Seat
from games.tables.rules import Decision, IllegalMove, Move, Outcome, Step
from games.tables.table import Table

S = TypeVar("S")


class Rules(ABC, Generic[S]):
    @abstractmethod
    def start(self, table: Table) -> Step[S]:
        """Freeze the content and set up, or raise a Refusal. May add to `table.game.options`."""

    @abstractmethod
    def waiting_for(self, state: S) -> Mapping[int, Decision]: ...

    @abstractmethod
    def legal_moves(self, table: Table, seat: Seat) -> Sequence[Move]:
        """Asked only of a seat that must decide."""

    @abstractmethod
    def play(self, table: Table, seat: Seat, move: Move) -> Step[S]:
        """Raise IllegalMove or a Refusal before writing anything."""

    @abstractmethod
    def stop(self, table: Table) -> Step[S]:
        """End the game as it stands."""

    @abstractmethod
    def outcome(self, state: S) -> Outcome | None: ...

    def dump(self, state: S) -> dict[str, Any]:
        """A snapshot, with the version of its format. A state that is a JSON object is its own."""
        return cast("dict[str, Any]", state)

    def load(self, table: Table) -> S:
        return cast("S", table.game.snapshot)

    def absent_move(self, table: Table, seat: Seat) -> Move:
        """What is played for a person who does not answer."""
        return self.legal_moves(table, seat)[0]

    def is_for_absentees(self, move: Move) -> bool:
        """True of an `absent_move` that no player may send."""
        return False

    def automaton_move(self, table: Table, seat: Seat) -> Move:
        """What an automaton plays, also in the seat of someone who has left."""
        return Random(table.side_chance().secret).choice(self.legal_moves(table, seat))

    def seat_changed(self, table: Table, seat: Seat) -> Step[S] | None:
        """Tell the rules that a player has joined late, gone or come back."""
        return None

    def after_step(self, table: Table, step: Step[S]) -> None:
        """Keep, outside the snapshot, what a step has produced."""

    def host_step(self, table: Table, act: str, data: Mapping[str, Any]) -> Step[S] | None:
        """A power of the host that only this game has. The game may be over."""
        raise IllegalMove

    def awaited_from_host(self, table: Table) -> Decision | None:
        """What the game waits for, with no deadline, from a host who may not play. A `host_step` answers it."""
        return None

    def repeats(self, table: Table, seat: Seat, logged: Move, move: Move) -> bool:
        return logged == move

    def keep_refused(self, table: Table, seat: Seat, decision: str, move: Move) -> None:
        """Save what a refused move held that its player must not lose."""

    def allows_paper(self, table: Table) -> bool:
        """Whether players who share a device write on paper. Raise a Refusal if they cannot share one."""
        return False

    def listened_to(self, table: Table) -> str:
        """A name for what the table is listening to and may react to, if anything. It changes only with a step."""
        return ""

    def hurry_start(self, table: Table) -> None:
        """The host has started from a page: record whatever opening moves leave nobody a choice."""

    def seen_waiting(self, table: Table) -> Collection[int]:
        """Whom the table sees as awaited, where that must not tell the whole truth."""
        return table.waiting.keys()

    def disguises_waiting(self, game: Game) -> bool:
        """Whether `seen_waiting` may differ from the truth in this game."""
        return False

    def skip_disguised(self, table: Table, seat: Seat) -> Step[S]:
        """The host skips a seat that only seems awaited. The table must see what it would for any other."""
        raise IllegalMove
