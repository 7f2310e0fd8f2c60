from typing import Any

from django.db import transaction
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import Serializer

from cards.toolkit.api import ErrorsSerializer
from cards.toolkit.refusals import Fault, Refusal
from cards.toolkit.text import clean_line
from cards.toolkit.wording import labelled
from games import links
from games.api import serializers as shapes
from games.api.state import seat_state
from games.api.turns import answer_decision, bearer_seat, cache_headers
from games.codes import read_code
from games.kinds import KINDS
from games.models import Seat
from games.services import hosting, seating
from games.services.settling import current_table
from games.table import Table

BEARER: list[Any] = [{"seatToken": []}]
REFUSALS = dict.fromkeys((400, 401, 403, 404, 409, 429), ErrorsSerializer)
STATE = {200: shapes.SeatStateSerializer, **REFUSALS}


def authorization(request: Request) -> str:
    return str(request.META.get("HTTP_AUTHORIZATION", ""))


def checked(shape: type[Serializer[Any]], request: Request) -> dict[str, Any]:
    serializer = shape(data=request.data)
    serializer.is_valid(raise_exception=True)
    return dict(serializer.validated_data)


def credentials(seat: Seat) -> dict[str, str]:
    return {"token": seating.issue_token(seat), "link": links.seat_path(seat)}


def state_answer(table: Table, seat: Seat) -> Response:
    return Response(seat_state(table, seat), headers=cache_headers(table, seat))


@extend_schema(request=shapes.NewGameSerializer, responses={201: shapes.CreatedGameSerializer, **REFUSALS})
@api_view(["POST"])
def create_game(request: Request) -> Response:
    """Open a table. The token is the host's."""
    wanted = checked(shapes.NewGameSerializer, request)
    kind, typed = wanted.pop("game"), wanted.pop("options")
    form = KINDS[kind].options_form(typed)
    unknown = [Fault("invalid", f"options : {clean_line(name[:60])} ?") for name in typed if name not in form.fields]
    if unknown or not form.is_valid():
        faults = [Fault("invalid", labelled(name, error)) for name, found in form.errors.items() for error in found]
        raise Refusal([Fault(fault.code, clean_line(fault.message[:300])) for fault in (*unknown, *faults)])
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
    seat = bearer_seat(authorization(request), Table.read(read_code(code)))
    table = hosting.use_power(code=seat.game.code, seat_id=seat.pk, act="start")
    return state_answer(table, table.seat(seat.pk))


@extend_schema(request=shapes.PowerSerializer, responses=STATE, auth=BEARER)
@api_view(["POST"])
def use_power(request: Request, code: str) -> Response:
    """Use one of the host's powers, such as `pause`, `resume`, `extend`, `skip`, `remove` or `end`.

    Whoever opened the table may `take_back` the powers from its host.
    """
    seat = bearer_seat(authorization(request), Table.read(read_code(code)))
    data = checked(shapes.PowerSerializer, request)
    table = hosting.use_power(code=seat.game.code, seat_id=seat.pk, act=data["act"], data=data)
    return state_answer(table, table.seat(seat.pk))


@extend_schema(responses={304: None, **STATE}, auth=BEARER)
@api_view(["GET"])
def game_state(request: Request, code: str) -> Response:
    """This seat's state. Send its `ETag` back in `If-None-Match` to get 304 while nothing has changed."""
    table = current_table(read_code(code))
    seat = bearer_seat(authorization(request), table)
    headers = cache_headers(table, seat)
    if headers["ETag"] in request.headers.get("If-None-Match", ""):
        return Response(status=304, headers=headers)
    return state_answer(table, seat)


@extend_schema(request=shapes.MoveSerializer, responses=STATE, auth=BEARER)
@api_view(["POST"])
def post_move(request: Request, code: str) -> Response:
    """Answer the awaited decision. Repeating an accepted move changes nothing."""
    return state_answer(*answer_decision(read_code(code), authorization(request), request.data))
