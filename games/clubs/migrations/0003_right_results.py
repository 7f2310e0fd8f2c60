"""Corrects what release 1.0.0 stored: ratings of large plays, and cooperative plays that had a traitor."""

from collections import Counter
from typing import Any

from django.db import migrations
from django.db.models import Count

FULL_TABLE = 8


def correct(apps: Any, schema_editor: Any) -> None:
    plays, seasons = (apps.get_model("clubs", name).objects for name in ("Play", "Season"))
    lost = plays.filter(cooperative=True, participations__won=False).values("pk")
    betrayed = list(plays.filter(pk__in=lost, participations__won=True).distinct())
    for play in betrayed:
        _split_in_two(play)
    large = plays.annotate(seats=Count("participations")).filter(seats__gt=FULL_TABLE, cooperative=False)
    wrong_since: dict[int, Any] = {}
    for club, day in sorted([*large.values_list("club", "day"), *((play.club_id, play.day) for play in betrayed)]):
        wrong_since.setdefault(club, day)
    for club, day in wrong_since.items():
        for season in seasons.filter(league__club=club, last_day__gte=day):
            if season.final:
                season.final["live_ratings"] = True
                season.save(update_fields=["final"])
    apps.get_model("clubs", "Checkpoint").objects.all().delete()


def _split_in_two(play: Any) -> None:
    seats = list(play.participations.order_by("seat"))
    sizes = Counter(seat.won for seat in seats)
    teams = {won: number for number, won in enumerate((won for won in sizes if sizes[won] > 1), 1)}
    for seat in seats:
        seat.place, seat.team = 1 if seat.won else 2, teams.get(seat.won)
        seat.save(update_fields=["place", "team"])
    play.cooperative = False
    play.save(update_fields=["cooperative"])


class Migration(migrations.Migration):
    dependencies = [("clubs", "0002_merges_and_departures")]
    operations = [migrations.RunPython(correct, migrations.RunPython.noop)]
