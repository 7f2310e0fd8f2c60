"""Plays as pages show them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Any, NamedTuple

from django.db.models import F, QuerySet
from django.utils import timezone

from games.clubs.models import Change, Club, Participation, Play, Season
from games.clubs.rules.points import POINT, Scale, points_for
from games.clubs.rules.results import Line, Result
from games.models import Game, Status
from scoring.models import Sheet

# A table that nobody started, or a sheet that nobody finished, leaves the club's page after this long.
STALE = timedelta(days=14)


class Sitter(NamedTuple):
    seat: Participation
    points: float
    beaten: int
    tied: int


@dataclass
class Shown:
    """With one player in view, also their seat and what the play did for them."""

    play: Play
    sitters: list[Sitter]
    is_contest: bool
    own: Sitter | None = None
    is_dropped: bool = False
    rating: float | None = None
    rating_change: float | None = None


def newest_first(plays: QuerySet[Play]) -> QuerySet[Play]:
    return plays.order_by("-day", F("time").desc(nulls_last=True), "-pk")


def with_seats(plays: QuerySet[Play]) -> QuerySet[Play]:
    return plays.select_related("title", "club").prefetch_related("participations__player")


def show(play: Play, scale: Scale | None = None) -> Shown:
    seats = list(play.participations.all())
    lines = tuple(Line(seat.player_id, seat.place, seat.won, seat.team) for seat in seats)
    result = Result(play.pk, play.day, play.title_id, lines, play.cooperative)
    sitters = []
    for seat, line in zip(seats, lines, strict=True):
        places = [other.place for other in result.opponents_of(line)]
        points = points_for(result, line, scale or Scale()) / POINT
        sitters.append(Sitter(seat, points, sum(place > line.place for place in places), places.count(line.place)))
    return Shown(play, sitters, result.is_contest)


def seasons_of(play: Play) -> list[Season]:
    if not play.counts:
        return []
    seasons = Season.objects.filter(league__club=play.club, first_day__lte=play.day, last_day__gte=play.day)
    found = seasons.select_related("league").prefetch_related("league__titles").order_by("league")
    return [season for season in found if not (titles := season.league.titles.all()) or play.title in titles]


def tables_in_progress(club: Club) -> QuerySet[Game]:
    games = Game.objects.filter(club_table__club=club).exclude(status=Status.FINISHED)
    games = games.exclude(status=Status.LOBBY, created_at__lt=timezone.now() - STALE)
    return games.defer("snapshot").prefetch_related("seats").order_by("-pk")


def sheets_in_progress(club: Club) -> QuerySet[Sheet]:
    sheets = Sheet.objects.filter(club_sheet__club=club, completed_at=None, created_at__gte=timezone.now() - STALE)
    return sheets.prefetch_related("entries")


def journal_lines(club: Club, changes: Iterable[Change]) -> Sequence[dict[str, Any]]:
    names = dict(club.players.values_list("pk", "name"))
    return [{"change": c, "before": named(c.before, names), "after": named(c.after, names)} for c in changes]


def named(record: Mapping[str, Any] | None, names: Mapping[int, str]) -> dict[str, Any] | None:
    """A play's record, as `clubs/_record.html` shows it."""
    if not record:
        return None
    rows = [{**row, "name": names.get(row["player"], "")} for row in record["rows"]]
    return {**record, "day": date.fromisoformat(record["day"]), "rows": rows}
