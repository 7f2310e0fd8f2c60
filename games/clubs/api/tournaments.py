"""Running a tournament from a program."""

from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view, authentication_classes
from rest_framework.request import Request
from rest_framework.response import Response

from cards.toolkit.api import ErrorsSerializer
from cards.toolkit.endpoints import endpoint
from cards.toolkit.refusals import Refusal
from games.clubs.access import one_of
from games.clubs.api.keys import PRIVATE, REFUSALS, ClubKey, club_to_write, has_a_key, visit_of
from games.clubs.models import EventKind
from games.clubs.rules.names import LONGEST_PLAYER_NAME, LONGEST_TITLE
from games.clubs.rules.tournaments.pairing import LARGEST_TABLE, SMALLEST_TABLE
from games.clubs.selectors.events import Progress, smallest_table
from games.clubs.services.events import entrants, planning, rounds
from games.clubs.services.naming import checked_name
from games.clubs.services.roster import distinct_players
from games.clubs.services.titles import title_named

LONGEST_NAME = 80


class NewTournamentSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(max_length=LONGEST_NAME)
    game = serializers.CharField(max_length=LONGEST_TITLE)
    players = serializers.ListField(
        child=serializers.CharField(max_length=LONGEST_PLAYER_NAME),
        min_length=SMALLEST_TABLE,
        max_length=entrants.MOST_IN_A_TOURNAMENT,
        help_text="New names join the roster.",
    )
    table_size = serializers.IntegerField(min_value=SMALLEST_TABLE, max_value=LARGEST_TABLE)
    rounds = serializers.IntegerField(min_value=1, max_value=planning.MOST_ROUNDS, help_text="Without the final.")
    final = serializers.BooleanField(default=False, help_text="One more round: a single table of the best.")
    counts = serializers.BooleanField(default=False, help_text="Its results count in the club's standings.")


class CreatedTournamentSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()


class TournamentTableSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField(source="table.pk")
    number = serializers.IntegerField(source="table.number")
    players = serializers.ListField(child=serializers.CharField(), source="playing")
    has_result = serializers.BooleanField(source="is_settled")


class TournamentRoundSerializer(serializers.Serializer[Any]):
    number = serializers.IntegerField(source="round.number")
    final = serializers.BooleanField(source="round.is_final")
    tables = TournamentTableSerializer(many=True)
    byes = serializers.ListField(child=serializers.CharField())


class TournamentStandingSerializer(serializers.Serializer[Any]):
    rank = serializers.IntegerField(source="standing.rank", help_text="Equals share a rank.")
    player = serializers.CharField()
    points = serializers.FloatField(source="standing.points", help_text="A win or a bye gives `table_size` − 1.")
    buchholz = serializers.FloatField(source="standing.opponents", help_text="The first tie-break.")
    sonneborn_berger = serializers.FloatField(source="standing.beaten", help_text="The second.")
    wins = serializers.IntegerField(source="standing.wins", help_text="The third.")
    withdrawn = serializers.BooleanField(source="has_left")


class TournamentSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField(source="event.pk")
    name = serializers.CharField(source="event")
    game = serializers.CharField(source="event.title")
    table_size = serializers.IntegerField(source="event.table_size")
    rounds = serializers.IntegerField(source="round_count")
    finished = serializers.BooleanField(source="is_over")
    drawn = TournamentRoundSerializer(source="rounds", many=True)
    standings = TournamentStandingSerializer(many=True)


@endpoint()
@extend_schema(
    operation_id="create_tournament",
    request=NewTournamentSerializer,
    responses={201: CreatedTournamentSerializer, **REFUSALS},
)
@api_view(["POST"])
@authentication_classes([ClubKey])
def create(request: Request, slug: str) -> Response:
    """Create a Swiss tournament. It needs the club's write key."""
    club = club_to_write(request, slug)
    (serializer := NewTournamentSerializer(data=request.data)).is_valid(raise_exception=True)
    wanted = serializer.validated_data
    with transaction.atomic():
        title = title_named(club=club, name=wanted["game"])
        if len(wanted["players"]) < (smallest := smallest_table(title, wanted["table_size"])):
            raise Refusal(_("Il faut au moins %(count)d joueurs présents.") % {"count": smallest}, code="too_few")
        event = planning.create_event(
            club=club,
            kind=EventKind.TOURNAMENT,
            players=distinct_players(club=club, names=wanted["players"]),
            name=checked_name(wanted["name"], LONGEST_NAME),
            title=title,
            table_size=wanted["table_size"],
            round_count=wanted["rounds"],
            has_final=wanted["final"],
            counts=wanted["counts"],
        )
    return Response({"id": event.pk}, status=201)


@endpoint()
@extend_schema(operation_id="draw_round", request=None, responses={201: TournamentRoundSerializer, **REFUSALS})
@api_view(["POST"])
@authentication_classes([ClubKey])
def draw_round(request: Request, slug: str, id: int) -> Response:
    """Pair the next round. It needs the club's write key; 409 while a result is missing, or after the last round."""
    event = one_of(club_to_write(request, slug).events.filter(kind=EventKind.TOURNAMENT), id)
    drawn = rounds.draw_next_round(event=event)
    return Response(TournamentRoundSerializer(Progress(event).rounds[drawn.number - 1]).data, status=201)


@extend_schema(operation_id="tournament", responses={200: TournamentSerializer, 404: ErrorsSerializer})
@api_view(["GET"])
@authentication_classes([ClubKey])
def detail(request: Request, slug: str, id: int) -> Response:
    """A tournament's rounds and standings. It names the entrants, so it needs one of the club's keys, or a member."""
    visit = visit_of(request, slug)
    events = visit.club.events.filter(kind=EventKind.TOURNAMENT)
    event = one_of(events if visit.is_member or has_a_key(request, visit.club) else events.none(), id)
    return Response(TournamentSerializer(Progress(event)).data, headers=PRIVATE)
