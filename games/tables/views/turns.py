"""Picking a name on a shared device."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse

from cards.toolkit.endpoints import WRITE, endpoint
from cards.toolkit.refusals import Refusal
from games.accounts.guests import ensure_guest
from games.tables.services import turns
from games.tables.views.handing import end_turn, start_turn
from games.tables.views.rendering import table_or_404


@endpoint(WRITE, creates=True, lane="games")
def take_turn(request: HttpRequest, code: str) -> HttpResponse:
    """With no name, the device shows the list of names, at a table that has some to pick."""
    table = table_or_404(code)
    seat = next((seat for seat in table.seats if str(seat.pk) == request.POST.get("pick")), None)
    try:
        if seat:
            decision = turns.pick_name(code=code, seat_id=seat.pk, guest=ensure_guest(request))
            return start_turn(request, table, seat.pk, decision)
        if any(seat.can_be_picked for seat in table.seats):
            turns.share_device(code=code, guest=ensure_guest(request))
    except Refusal as refusal:
        messages.error(request, str(refusal))
    return end_turn(request, table)
