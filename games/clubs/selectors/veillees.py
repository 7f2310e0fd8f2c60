"""A club's veillées, as its pages list them."""

from django.db.models import Prefetch, QuerySet

from games.clubs.models import Club, WeeklyVeillee
from games.livre_dor.models import Entry
from games.models import Game, Seat

VEILLEE = "veillee"


def veillees_of(club: Club) -> QuerySet[Game]:
    winners = Prefetch("seats", Seat.objects.filter(rank=1).exclude(name=""), to_attr="winners")
    games = Game.objects.filter(club_table__club=club, kind=VEILLEE)
    return games.defer("snapshot").prefetch_related(winners).order_by("-pk")


def schedule_of(club: Club) -> WeeklyVeillee | None:
    return WeeklyVeillee.objects.filter(club=club).first()


def only_writes(club: Club) -> bool:
    """It holds veillées or keeps texts, and no result has ever counted."""
    if club.plays.filter(removed="").exists():
        return False
    return bool(veillees_of(club).exists() or schedule_of(club) or Entry.objects.filter(shelf=club.shelf_id).exists())
