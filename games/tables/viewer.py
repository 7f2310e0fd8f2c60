"""Who is looking at a table."""

from dataclasses import dataclass
from functools import cached_property

from django.db.models import QuerySet
from django.http import HttpRequest

from games.accounts.guests import COOKIE, guests_of
from games.accounts.tokens import hash_token
from games.models import Presence, Seat
from games.tables import store
from games.tables.journal import Journal
from games.tables.rules import Decision
from games.tables.table import Table


@dataclass(frozen=True)
class Viewer:
    """The seats on one device. The shared screen has none."""

    table: Table
    seats: tuple[Seat, ...] = ()
    borrowed: frozenset[int] = frozenset()  # the ids of those to which the device is only lent

    @property
    def players(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.plays and not seat.is_gone]

    @property
    def awaited(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.is_present and self.table.decision_of(seat)]

    @property
    def seat(self) -> Seat | None:
        """Whose page this is just now: the first seat that must decide something."""
        return next(iter(self.awaited or self.players or self.seats), None)

    @property
    def decision(self) -> Decision | None:
        return self.table.decision_of(self.awaited[0]) if self.awaited else None

    @property
    def host(self) -> Seat | None:
        return next((seat for seat in self.seats if seat.is_host and not seat.is_gone), None)

    @property
    def opener(self) -> Seat | None:
        return next((seat for seat in self.seats if seat.opened_table and not seat.is_gone), None)

    @cached_property
    def journal(self) -> Journal:
        return Journal(self.table, self.players)

    @property
    def shares_device(self) -> bool:
        return len(self.players) > 1


def seats_of(request: HttpRequest) -> QuerySet[Seat]:
    """Every seat that this browser or its account holds, at any table."""
    held = Seat.holders.through.objects.filter(guest__in=guests_of(request)).values("seat")
    lent = Seat.borrowers.through.objects.filter(guest__token_hash=_device(request)).values("seat")
    return Seat.objects.filter(pk__in=held.union(lent)).exclude(presence=Presence.REMOVED)


def was_removed(request: HttpRequest, table: Table) -> bool:
    """Whether the host has removed every seat that this browser had here."""
    held = store.read_held_seats(table.game, _device(request))
    return bool(held) and all(seat.is_removed for seat in table.seats if seat.pk in held)


def viewer_of(request: HttpRequest, table: Table) -> Viewer:
    """A browser's own seats come before its account's: six tablets may be signed in as one teacher."""
    held = store.read_held_seats(table.game, _device(request))
    if not held and request.user.is_authenticated:
        own = Seat.objects.filter(game=table.game, holders__user=request.user, shared_device=False, paper=False)
        held = dict.fromkeys(own.values_list("pk", flat=True), False)
    seats = tuple(seat for seat in table.seats if seat.pk in held and not seat.is_removed)
    return Viewer(table, seats, frozenset(pk for pk, lent in held.items() if lent))


def _device(request: HttpRequest) -> str:
    return hash_token(request.COOKIES.get(COOKIE, ""))
