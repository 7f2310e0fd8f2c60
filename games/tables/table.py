"""A game with its seats and state, as one request holds it."""

import time
from collections.abc import Collection, Mapping, Sequence
from copy import copy
from typing import Any, ClassVar, Protocol

from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from cards.toolkit import news
from cards.toolkit.refusals import Unknown
from games.models import Actor, Game, LogEntry, Seat, Status
from games.tables import rests, store, topics
from games.tables.chance import Chance
from games.tables.rules import Decision, Event, Move, Step

CROWD = 40


class StateRules(Protocol):
    def load(self, table: "Table") -> Any: ...
    def dump(self, state: Any) -> dict[str, Any]: ...
    def waiting_for(self, state: Any) -> Mapping[int, Decision]: ...
    def seen_waiting(self, table: "Table") -> Collection[int]: ...
    def legal_moves(self, table: "Table", seat: Seat) -> Sequence[Move]: ...
    def after_step(self, table: "Table", step: Step[Any]) -> None: ...


class EventWording(Protocol):
    def tell(self, table: "Table", event: Event) -> str: ...


class TableKind(Protocol):
    """What a table and its journal ask of a `GameKind`, which is built on them."""

    min_present: int

    @property
    def rules(self) -> StateRules: ...
    @property
    def presentation(self) -> EventWording: ...


class Table:
    kinds: ClassVar[dict[str, TableKind]] = {}  # filled by `kinds.register`

    def __init__(self, game: Game, seats: list[Seat]) -> None:
        self.game, self.seats = game, seats
        self.kind = self.kinds[game.kind]
        self.now = time.time()
        self.chance = Chance(game.secret, game.chance_counter)
        self.unsaved: list[LogEntry] = []
        self.masks_names = False

    @classmethod
    def read(cls, code: str, *, lock: bool = False) -> "Table":
        game = store.read_game(code, lock=lock)
        if game is None:
            raise Unknown(_("Aucune table ne porte le code « %(code)s ».") % {"code": code})
        return cls(game, store.read_seats(game))

    @cached_property
    def state(self) -> Any:
        return self.kind.rules.load(self)

    @cached_property
    def waiting(self) -> Mapping[int, Decision]:
        """Who must decide what, whether or not the game is paused."""
        return self.kind.rules.waiting_for(self.state) if self.is_playing else {}

    @cached_property
    def seen_waiting(self) -> Collection[int]:
        """Who seems awaited, to anyone at the table."""
        return self.kind.rules.seen_waiting(self) if self.is_playing else ()

    @property
    def stamp(self) -> str:
        """A key for the parts of a page that all seats see alike."""
        return f"{self.game.secret} {self.game.revision} {self.masks_names}"

    def for_screen(self) -> "Table":
        """A copy to be read on a projector, where whoever was removed has no name."""
        shown = Table(self.game, [copy(seat) for seat in self.seats])
        for seat in shown.seats:
            if seat.is_removed:
                seat.name, shown.masks_names = "", True
        return shown

    @property
    def is_playing(self) -> bool:
        return self.game.status == Status.PLAYING

    @property
    def is_crowded(self) -> bool:
        """With so many players, the host moves everyone on at once rather than each in turn."""
        return len(self.numbered) > CROWD

    @property
    def is_paused(self) -> bool:
        return self.game.paused_at is not None

    @property
    def is_on_holiday(self) -> bool:
        return self.now < rests.holiday_end(self.game)

    @property
    def holiday_proposal(self) -> rests.Proposal | None:
        return rests.proposal_of(self.game)

    @property
    def yet_to_agree(self) -> list[Seat]:
        """To the holiday that is proposed. Whoever is away is not waited for."""
        agreed = proposal.agreed if (proposal := self.holiday_proposal) else []
        return [seat for seat in self.players if seat.is_present and not seat.automaton and seat.pk not in agreed]

    @property
    def players(self) -> list[Seat]:
        """Those who play and have not left."""
        return [seat for seat in self.seats if seat.plays and not seat.is_gone]

    @property
    def numbered(self) -> dict[int, Seat]:
        return {seat.number: seat for seat in self.seats if seat.number is not None}

    @property
    def host(self) -> Seat | None:
        return next((seat for seat in self.seats if seat.is_host), None)

    @property
    def is_short_handed(self) -> bool:
        present = [seat for seat in self.players if seat.is_present]
        return len(present) < self.kind.min_present or all(seat.automaton for seat in present)

    def seat(self, pk: int | None) -> Seat:
        if seat := next((seat for seat in self.seats if seat.pk == pk), None):
            return seat
        raise Unknown(_("Cette place n’existe plus."))

    def decision_of(self, seat: Seat) -> Decision | None:
        return None if seat.number is None else self.waiting.get(seat.number)

    def legal_moves(self, seat: Seat) -> Sequence[Move]:
        return self.kind.rules.legal_moves(self, seat) if self.decision_of(seat) else ()

    def seen_decision(self, seat: Seat) -> Decision | None:
        """A seat that only seems awaited gets the others' decision, so that nothing tells it apart."""
        if not self.is_playing or seat.number not in self.seen_waiting:
            return None
        return self.decision_of(seat) or next(iter(self.waiting.values()), None)

    def deadline_of(self, decision: Decision) -> float | None:
        deadline: float | None = self.game.clocks.get(decision.clock)
        return deadline

    def side_chance(self) -> Chance:
        """For choices made outside the rules, which must not disturb the dice of a replay."""
        return Chance(self.chance.digest(f"aside:{self.game.revision}").hex())

    def record(self, step: Step[Any], *, by: str, seat: Seat | None = None, decision: str = "") -> None:
        self.state = step.state
        self.__dict__.pop("waiting", None)
        self.__dict__.pop("seen_waiting", None)
        self._log(by=by, seat_number=seat and seat.number, decision=decision, move=step.move, events=[*step.events])
        self.kind.rules.after_step(self, step)

    def announce(self, act: str, seat: Seat | None = None, *, by: str = Actor.TABLE, **facts: str) -> None:
        """Log something that happened around the rules. Such events name a seat by its id."""
        event: Event = {"type": "table", "act": act, "who": seat.pk if seat else None, **facts}
        self._log(by=by, events=[event])

    def save(self) -> None:
        if not self.unsaved:
            return
        if self.game.status != Status.LOBBY:
            self.game.snapshot = self.kind.rules.dump(self.state)
        self.game.chance_counter, self.game.moved_at = self.chance.counter, self.now
        store.write_steps(self.game, self.unsaved)
        news.publish(topics.of_table(self.game.pk))
        self.unsaved = []

    def _log(self, **fields: Any) -> None:
        self.game.revision += 1
        self.unsaved.append(LogEntry(game_id=self.game.pk, number=self.game.revision, at=self.now, **fields))
