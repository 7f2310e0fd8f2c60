from typing import Any

from django.db import transaction
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import Serializer

from cards.toolkit.api import ErrorsSerializer
from cards.toolkit.refusals import Fault, Refusal
from cards.toolkit.text import clean_line
from games import links
from games.accounts.tokens import hash_token
from games.api import serializers as shapes
from games.api.state import seat_state
from games.codes import read_code
from games.kinds import KINDS
from games.models import Presence, Seat
from games.services import hosting, seating
from games.services.playing import attempt_move
from games.services.settling import current_table, locked_table
from games.table import Table

BEARER: list[Any] = [{"seatToken": []}]
REFUSALS = dict.fromkeys((400, 401, 403, 404, 409, 429), ErrorsSerializer)
STATE = {200: shapes.SeatStateSerializer, **REFUSALS}


def bearer_seat(request: Request, table: Table) -> Seat:
    scheme, _space, token = request.META.get("HTTP_AUTHORIZATION", "").partition(" ")
    offered = hash_token(token.strip())
    for seat in table.seats if scheme.lower() == "bearer" else ():
        if constant_time_compare(seat.token_hash, offered) and seat.presence != Presence.REMOVED:
            return seat
    raise Refusal(_("Ce jeton n’ouvre aucune place à cette table."), code="bad_token", status=401)


def checked(shape: type[Serializer[Any]], request: Request) -> dict[str, Any]:
    serializer = shape(data=request.data)
    serializer.is_valid(raise_exception=True)
    return dict(serializer.validated_data)


def credentials(seat: Seat) -> dict[str, str]:
    return {"token": seating.issue_token(seat), "link": links.seat_path(seat)}


def cache_headers(table: Table, seat: Seat) -> dict[str, str]:
    return {"ETag": f'"{seat.pk}-{table.game.revision}"', "Cache-Control": "private, no-cache"}


def state_answer(table: Table, seat: Seat) -> Response:
    return Response(seat_state(table, seat), headers=cache_headers(table, seat))


@extend_schema(request=shapes.NewGameSerializer, responses={201: shapes.CreatedGameSerializer, **REFUSALS})
@api_view(["POST"])
def create_game(request: Request) -> Response:
    """Open a table. The token is the host's."""
    wanted = checked(shapes.NewGameSerializer, request)
    kind, typed = wanted.pop("game"), wanted.pop("options")
    form = KINDS[kind].options_form(typed)
    unknown = [Fault("invalid", f"options : {clean_line(name)} ?") for name in typed if name not in form.fields]
    if unknown or not form.is_valid():
        faults = [Fault("invalid", f"{name} : {error}") for name, errors in form.errors.items() for error in errors]
        raise Refusal([Fault(fault.code, clean_line(fault.message)) for fault in (*unknown, *faults)])
    with transaction.atomic():
        host = seating.create_table(kind=kind, options=form.options(wanted["pace"]), **wanted)
        return Response({"code": host.game.code, **credentials(host)}, status=201)


@extend_schema(request=shapes.NewSeatSerializer, responses={201: shapes.TokenSerializer, **REFUSALS})
@api_view(["POST"])
def take_seat(request: Request, code: str) -> Response:
    """Join a table."""
    table = Table.read(read_code(code))
    wanted = checked(shapes.NewSeatSerializer, request)
    with transaction.atomic():
        return Response(credentials(seating.join(code=table.game.code, **wanted)), status=201)


@extend_schema(request=None, responses=STATE, auth=BEARER)
@api_view(["POST"])
def start_game(request: Request, code: str) -> Response:
    """Start the game. Host only."""
    seat = bearer_seat(request, Table.read(read_code(code)))
    table = hosting.use_power(code=seat.game.code, seat_id=seat.pk, act="start")
    return state_answer(table, table.seat(seat.pk))


@extend_schema(request=shapes.PowerSerializer, responses=STATE, auth=BEARER)
@api_view(["POST"])
def use_power(request: Request, code: str) -> Response:
    """Use one of the host's powers, such as `pause`, `resume`, `extend`, `skip`, `remove` or `end`."""
    seat = bearer_seat(request, Table.read(read_code(code)))
    data = checked(shapes.PowerSerializer, request)
    table = hosting.use_power(code=seat.game.code, seat_id=seat.pk, act=data["act"], data=data)
    return state_answer(table, table.seat(seat.pk))


@extend_schema(responses={304: None, **STATE}, auth=BEARER)
@api_view(["GET"])
def game_state(request: Request, code: str) -> Response:
    """This seat's state. Send its `ETag` back in `If-None-Match` to get 304 while nothing has changed."""
    table = current_table(read_code(code))
    seat = bearer_seat(request, table)
    headers = cache_headers(table, seat)
    if headers["ETag"] in request.headers.get("If-None-Match", ""):
        return Response(status=304, headers=headers)
    return state_answer(table, seat)


@extend_schema(request=shapes.MoveSerializer, responses=STATE, auth=BEARER)
@api_view(["POST"])
def post_move(request: Request, code: str) -> Response:
    """Answer the awaited decision. Repeating an accepted move changes nothing."""
    # Read before the lock is taken: a slow client must not hold up the table.
    body = request.data if isinstance(request.data, dict) else {}
    decision, move = body.get("decision"), body.get("move")
    with locked_table(read_code(code)) as table:
        seat = bearer_seat(request, table)
        if not isinstance(decision, str) or not isinstance(move, dict) or not isinstance(move.get("type"), str):
            raise Refusal(
                _("Il faut une chaîne « decision » et un objet « move » qui a un « type »."), code="malformed"
            )
        result = attempt_move(table, seat, clean_line(decision[:100]), move)
    if isinstance(result, Refusal):
        raise result
    return state_answer(table, seat)
