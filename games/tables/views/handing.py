"""Starting and ending a turn at a shared device. Each loads the page afresh, so that nothing of the last one stays."""

import secrets

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from games.accounts import hands
from games.models import Seat
from games.tables import turn
from games.tables.table import Table
from games.tables.viewer import Viewer

SECRET_DECISIONS = {"write", "vote"}


def go_to(request: HttpRequest, url: str) -> HttpResponse:
    return HttpResponse(headers={"HX-Redirect": url}) if request.htmx else redirect(url)  # type: ignore[attr-defined]


def start_turn(request: HttpRequest, table: Table, seat_id: int, decision: str) -> HttpResponse:
    response = go_to(request, table.game.get_absolute_url())
    hands.put_away(response)
    hands.change_hands(response)
    hands.set_cookie(response, turn.COOKIE, str(turn.Turn(seat_id, secrets.token_hex(8), decision)))
    return response


def end_turn(request: HttpRequest, table: Table) -> HttpResponse:
    response = go_to(request, table.game.get_absolute_url())
    hands.put_away(response)
    forget_turn(response)
    return response


def forget_turn(response: HttpResponse) -> None:
    response.delete_cookie(turn.COOKIE, samesite="Lax")


def has_lapsed(request: HttpRequest, viewer: Viewer) -> bool:
    """Whether the page that asks still shows a turn that is over."""
    shown = turn.turn_in(request)
    return bool(shown and viewer.device and not viewer.turn and any(s.pk == shown.seat_id for s in viewer.table.seats))


def after_move(request: HttpRequest, before: Viewer, seat: Seat, table: Table) -> HttpResponse | None:
    """A text or a vote ends a turn, and puts away a badge on a shared device. After a roll, the same person goes on."""
    answered, following = before.table.decision_of(seat), table.decision_of(seat)
    is_secret = bool(answered and answered.kind in SECRET_DECISIONS)
    if before.turn and following and not is_secret:
        return start_turn(request, table, seat.pk, following.id)
    if before.device or (is_secret and before.by_badge and hands.device_of(request) == hands.SHARED):
        messages.success(request, _("Merci, %(name)s, c’est enregistré. Passez l’appareil !") % {"name": seat})
        response = end_turn(request, table)
        response["X-Handed-Over"] = "1"
        return response
    return None
