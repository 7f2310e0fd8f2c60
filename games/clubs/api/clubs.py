"""A club's standings and plays: read by anyone if it is public, and otherwise by its members or with a key."""

from collections.abc import Callable
from typing import Any, TypeVar

from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view, authentication_classes
from rest_framework.pagination import PageNumberPagination
from rest_framework.request import Request
from rest_framework.response import Response

from cards.toolkit.api import ErrorsSerializer
from cards.toolkit.endpoints import endpoint
from games.clubs.access import one_of
from games.clubs.api import recording
from games.clubs.api.keys import PRIVATE, REFUSALS, ClubKey, club_to_write, visit_of
from games.clubs.selectors.plays import newest_first, show, with_seats
from games.clubs.selectors.standings import View, standings

F = TypeVar("F", bound=Callable[..., Any])
FILTERS = [
    OpenApiParameter("season", int, description="A season's id. By default, all time."),
    OpenApiParameter("game", int, description="A game's id. By default, all the season's games."),
]


class ClubGameSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    name = serializers.CharField()


class SeasonSerializer(ClubGameSerializer):
    league = serializers.CharField()
    first_day = serializers.DateField()
    last_day = serializers.DateField()
    closed = serializers.BooleanField(source="is_closed")


class ClubSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    games = ClubGameSerializer(many=True)
    seasons = SeasonSerializer(many=True)


class StandingSerializer(serializers.Serializer[Any]):
    rank = serializers.IntegerField(allow_null=True, help_text="Null below the season's minimum of plays.")
    player = serializers.CharField()
    plays = serializers.IntegerField()
    wins = serializers.IntegerField()
    points = serializers.FloatField()
    rating = serializers.FloatField(help_text="μ − 3σ; 0 for a player with no rated play.")
    form = serializers.ListField(child=serializers.CharField(), help_text="won, middle or last; the latest comes last.")
    totals = serializers.DictField(child=serializers.IntegerField(), help_text="Score lines, votes and rounds won.")
    averages = serializers.DictField(
        child=serializers.FloatField(), help_text="The same, for each play that gave them."
    )


class FinishSerializer(serializers.Serializer[Any]):
    player = serializers.CharField(source="seat.player", allow_null=True)
    rank = serializers.IntegerField(source="seat.place")
    won = serializers.BooleanField(source="seat.won")
    score = serializers.FloatField(source="seat.score", allow_null=True)
    team = serializers.IntegerField(source="seat.team", allow_null=True)
    points = serializers.FloatField()


class ClubPlaySerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField(source="play.pk")
    date = serializers.DateField(source="play.day")
    time = serializers.TimeField(source="play.time", allow_null=True)
    game = serializers.CharField(source="play.title")
    cooperative = serializers.BooleanField(source="play.cooperative")
    players = FinishSerializer(source="sitters", many=True)


class ClubPlayPageSerializer(serializers.Serializer[Any]):
    count = serializers.IntegerField()
    next = serializers.URLField(allow_null=True)
    previous = serializers.URLField(allow_null=True)
    results = ClubPlaySerializer(many=True)


class Pages(PageNumberPagination):
    page_size = 100


def described(operation: str, shape: Any, parameters: list[OpenApiParameter]) -> Callable[[F], F]:
    responses = {200: shape, 404: ErrorsSerializer}
    return extend_schema(operation_id=operation, parameters=parameters, responses=responses, methods=["GET"])


def view_of(request: Request, slug: str) -> View:
    visit, asked = visit_of(request, slug), request.query_params
    season = one_of(visit.seasons(), asked["season"]) if asked.get("season") else None
    titles = visit.club.titles.all()
    if counted := View(visit.club, season).league_titles:
        titles = titles.filter(pk__in=counted)
    return View(visit.club, season, one_of(titles, asked["game"]) if asked.get("game") else None)


@described("club", ClubSerializer, [])
@api_view(["GET"])
@authentication_classes([ClubKey])
def club_summary(request: Request, slug: str) -> Response:
    """A club's games and seasons. For a private club, send its key as the bearer token."""
    visit = visit_of(request, slug)
    summary = {"name": visit.club.name, "games": visit.club.titles.all(), "seasons": visit.seasons()}
    return Response(ClubSerializer(summary).data, headers=PRIVATE)


@described("club_standings", StandingSerializer(many=True), FILTERS)
@api_view(["GET"])
@authentication_classes([ClubKey])
def club_standings(request: Request, slug: str) -> Response:
    """Standings, best first."""
    rows = [
        {
            **row.summary(),
            "rank": row.rank,
            "form": row.form,
            "totals": {name: row.total(name) for name in row.details},
            "averages": {name: row.average(name) for name in row.details},
        }
        for row in standings(view_of(request, slug))
    ]
    return Response(StandingSerializer(rows, many=True).data, headers=PRIVATE)


@endpoint()
@described("club_plays", ClubPlayPageSerializer, [*FILTERS, OpenApiParameter("page", int)])
@extend_schema(
    methods=["POST"],
    operation_id="record_play",
    description="Record a result, with the club's write key. A table's same result again changes nothing.",
    request=recording.NewPlaySerializer,
    responses={201: ClubPlaySerializer, **REFUSALS},
)
@api_view(["GET", "POST"])
@authentication_classes([ClubKey])
def club_plays(request: Request, slug: str) -> Response:
    """The plays behind the standings, newest first, 100 to a page."""
    if request.method == "POST":
        club = club_to_write(request, slug)
        (told := recording.NewPlaySerializer(data=request.data)).is_valid(raise_exception=True)
        play = with_seats(club.plays.all()).get(pk=recording.record(club, told.validated_data).pk)
        return Response(ClubPlaySerializer(show(play)).data, status=201)
    scope, pages = view_of(request, slug).points_scope, Pages()
    plays = pages.paginate_queryset(with_seats(newest_first(scope.plays())), request) or []
    shown = ClubPlaySerializer([show(play, scope.counting.scale) for play in plays], many=True)
    return Response(pages.get_paginated_response(shown.data).data, headers=PRIVATE)
