"""A table as one device sees it."""

from dataclasses import dataclass

from django.utils.functional import cached_property

from games.models import Seat
from games.tables.journal import Journal
from games.tables.rules import Decision
from games.tables.table import Table
from games.tables.turn import Turn


@dataclass(frozen=True)
class Viewer:
    """The seats on one device. The shared screen has none."""

    table: Table
    seats: tuple[Seat, ...] = ()
    borrowed: frozenset[int] = frozenset()  # the ids of those to which the device is only lent
    device: Seat | None = None  # a shared device's own seat
    turn: Turn | None = None  # there, while someone has picked a name: theirs is then the only seat
    by_badge: bool = False

    @cached_property
    def players(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.plays and not seat.is_gone]

    @cached_property
    def awaited(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.is_present and self.table.decision_of(seat)]

    @cached_property
    def seat(self) -> Seat | None:
        """Whose page this is just now: the first seat that must decide something."""
        return next(iter(self.awaited or self.players or self.seats), None)

    @cached_property
    def decision(self) -> Decision | None:
        return self.table.decision_of(self.awaited[0]) if self.awaited else None

    @cached_property
    def host(self) -> Seat | None:
        return next((seat for seat in self.seats if seat.is_host and not seat.is_gone), None)

    @property
    def opener(self) -> Seat | None:
        return next((seat for seat in self.seats if seat.opened_table and not seat.is_gone), None)

    @cached_property
    def names(self) -> list[Seat]:
        """Those that a shared device offers."""
        return [seat for seat in self.table.seats if seat.can_be_picked]

    @cached_property
    def names_awaited(self) -> list[Seat]:
        table = self.table
        seen = set(table.seen_waiting)
        return [seat for seat in self.names if seat.number in seen or (table.is_playing and not seat.is_present)]

    @property
    def names_listed(self) -> list[Seat]:
        """When one person reads or rolls, the others' names would only push the game off the screen."""
        return self.names_awaited if len(self.names_awaited) == 1 else self.names

    @property
    def names_key(self) -> object:
        return [(seat.pk, seat.name) for seat in self.names], [seat.pk for seat in self.names_awaited]

    @cached_property
    def journal(self) -> Journal:
        return Journal(self.table, self.players)

    @property
    def shares_device(self) -> bool:
        return len(self.players) > 1 or self.device is not None
