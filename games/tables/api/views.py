from typing import Any

from django.db import transaction
from django.http import HttpResponse, HttpResponseNotModified
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.decorators import api_view, authentication_classes
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import Serializer

from cards.toolkit import news
from cards.toolkit.api import ErrorsSerializer
from cards.toolkit.endpoints import endpoint
from cards.toolkit.quick_api import QuickAPIView, json_answer, json_body
from cards.toolkit.refusals import Fault, Refusal
from cards.toolkit.text import clean_line
from cards.toolkit.wording import labelled
from games.models import Seat
from games.tables import links, recent, topics
from games.tables.api import serializers as shapes
from games.tables.api.state import seat_state
from games.tables.api.tokens import SeatToken, find_seat, seat_of
from games.tables.codes import read_code
from games.tables.kinds import KINDS
from games.tables.services import hosting, seating
from games.tables.services.playing import attempt_move, with_clean_text
from games.tables.services.settling import current_table, locked_table
from games.tables.table import Table

WAIT = OpenApiParameter("wait", float, description="With `If-None-Match`, seconds to wait for a change: 25 at most.")
REFUSALS = dict.fromkeys((400, 401, 403, 404, 409, 429), ErrorsSerializer)
STATE = {200: shapes.SeatStateSerializer, **REFUSALS}


def checked(shape: type[Serializer[Any]], request: Request) -> dict[str, Any]:
    serializer = shape(data=request.data)
    serializer.is_valid(raise_exception=True)
    return dict(serializer.validated_data)


def credentials(seat: Seat) -> dict[str, str]:
    return {"token": seating.issue_token(seat), "link": links.seat_path(seat)}


def cache_headers(table: Table, seat: Seat) -> dict[str, str]:
    language = "-en" if get_language() == "en" else ""
    return {"ETag": f'"{seat.pk}-{table.game.revision}{language}"', "Cache-Control": "private, no-cache"}


def state_answer(table: Table, seat: Seat) -> HttpResponse:
    return json_answer(seat_state(table, seat), cache_headers(table, seat))


@endpoint(limit="tables", lane="games")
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


@endpoint(limit="seats", lane="games")
@extend_schema(request=shapes.NewSeatSerializer, responses={201: shapes.TokenSerializer, **REFUSALS})
@api_view(["POST"])
def take_seat(request: Request, code: str) -> Response:
    """Join a table."""
    table = Table.read(read_code(code))
    wanted = checked(shapes.NewSeatSerializer, request)
    with transaction.atomic():
        return Response(credentials(seating.join(code=table.game.code, **wanted)), status=201)


@endpoint(lane="games")
@extend_schema(request=None, responses=STATE)
@api_view(["POST"])
@authentication_classes([SeatToken])
def start_game(request: Request, code: str) -> HttpResponse:
    """Start the game. Host only."""
    seat = seat_of(Table.read(read_code(code)), request.auth)
    table = hosting.use_power(code=seat.game.code, seat_id=seat.pk, act="start")
    return state_answer(table, table.seat(seat.pk))


@endpoint(lane="games")
@extend_schema(request=shapes.PowerSerializer, responses=STATE)
@api_view(["POST"])
@authentication_classes([SeatToken])
def use_power(request: Request, code: str) -> HttpResponse:
    """Use one of the host's powers, such as `pause`, `resume`, `extend`, `skip`, `remove` or `end`.

    Whoever opened the table may `take_back` the powers from its host.
    """
    seat = seat_of(Table.read(read_code(code)), request.auth)
    data = checked(shapes.PowerSerializer, request)
    table = hosting.use_power(code=seat.game.code, seat_id=seat.pk, act=data["act"], data=data)
    return state_answer(table, table.seat(seat.pk))


class GameState(QuickAPIView):
    http_method_names = ["get", "options"]
    authentication_classes = [SeatToken]

    @extend_schema(parameters=[WAIT], responses={304: None, **STATE})
    def get(self, request: Any, code: str) -> HttpResponse:
        """This seat's state. Send its `ETag` back in `If-None-Match` to get 304 while nothing has changed."""
        seat_id, pulse = find_seat(code := read_code(code), request.auth)
        table = recent.find(code, pulse) or recent.keep(current_table(code))
        seat = table.seat(seat_id)
        if request.META.get("QUERY_STRING") and news.seconds_asked(request.GET.get("wait", "")) is None:
            raise Refusal(_("« wait » doit être un nombre de secondes, 25 au plus."))
        headers = cache_headers(table, seat)
        if headers["ETag"] in request.META.get("HTTP_IF_NONE_MATCH", ""):
            news.wait_for(request, [topics.of_table(table.game.pk)])
            return HttpResponseNotModified(headers=headers)
        return state_answer(table, seat)


class Moves(QuickAPIView):
    http_method_names = ["post", "options"]
    authentication_classes = [SeatToken]

    @extend_schema(request=shapes.MoveSerializer, responses=STATE)
    def post(self, request: Any, code: str) -> HttpResponse:
        """Answer the awaited decision. Repeating an accepted move changes nothing."""
        find_seat(code := read_code(code), request.auth)
        body = json_body(request)
        decision, move = (body.get("decision"), body.get("move")) if isinstance(body, dict) else (None, None)
        if not isinstance(decision, str) or not isinstance(move, dict) or not isinstance(move.get("type"), str):
            reason = _("Il faut une chaîne « decision » et un objet « move » qui a un « type ».")
            raise Refusal(reason, code="malformed")
        decision, move = clean_line(decision[:100]), with_clean_text(move)
        with locked_table(code) as table:
            seat = seat_of(table, request.auth)
            result = attempt_move(table, seat, decision, move)
        if isinstance(result, Refusal):
            raise result
        return state_answer(recent.keep(table), seat)


game_state = endpoint(lane="games", chain="token")(GameState.as_view())
post_move = endpoint(lane="games", chain="token")(Moves.as_view())
