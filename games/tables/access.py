"""Which seats a request holds. A seat is the only right there is at a table."""

from django.db.models import QuerySet
from django.http import HttpRequest

from games.accounts import hands
from games.accounts.guests import COOKIE, guests_of
from games.accounts.tokens import hash_token
from games.models import Presence, Seat
from games.tables import store
from games.tables.table import Table
from games.tables.turn import turn_in
from games.tables.viewer import Viewer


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
    """A badge's seats come first, then the browser's, then its account's: six tablets may be signed in as a teacher."""
    if (badge := hands.worn_hash(request)) and (held := store.read_held_seats(table.game, badge)):
        return Viewer(table, tuple(s for s in table.seats if s.pk in held and not s.is_removed), by_badge=True)
    held = store.read_held_seats(table.game, _device(request))
    seats = [seat for seat in table.seats if seat.id in held]
    if device := next((seat for seat in seats if seat.is_device and not seat.is_gone), None):
        return _shared_viewer(request, table, device)
    if not held and request.user.is_authenticated:
        own = Seat.objects.filter(game=table.game, holders__user=request.user, shared_device=False, paper=False)
        held = dict.fromkeys(own.values_list("pk", flat=True), False)
        seats = [seat for seat in table.seats if seat.id in held]
    lent = frozenset([pk for pk, is_lent in held.items() if is_lent])
    return Viewer(table, tuple([seat for seat in seats if not seat.is_removed and not seat.is_device]), lent)


def _shared_viewer(request: HttpRequest, table: Table, device: Seat) -> Viewer:
    turn = turn_in(request)
    seat = next((seat for seat in table.seats if turn and seat.pk == turn.seat_id and seat.by_name), None)
    decision = table.decision_of(seat) if seat and seat.is_present else None
    if seat and turn and decision and decision.id == turn.decision:
        return Viewer(table, (seat,), frozenset({seat.pk}), device, turn)
    return Viewer(table, (device,), device=device)


def _device(request: HttpRequest) -> str:
    return hash_token(request.COOKIES.get(COOKIE, ""))
