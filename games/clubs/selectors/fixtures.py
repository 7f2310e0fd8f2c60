"""The dates of fixtures."""

from datetime import date, timedelta

from django.utils import timezone

from games.clubs.models import Event, EventKind, EventTable, Player, Round
from games.models import Game


def closing_day(matchday: Round, event: Event, game: Game | None = None) -> date:
    """At its noon, a match that is not played is settled. A late opening or a holiday gives all the days again."""
    starts = [matchday.day]
    if game:
        starts += [timezone.localdate(game.started_at), game.back_on or date.min]
    return max(starts) + timedelta(days=event.days_apart)


def next_matches(player: Player) -> list[EventTable]:
    """In each of their seasons, the first that is yet to open."""
    tables = player.night_tables.filter(
        night__event__kind=EventKind.FIXTURES, night__event__is_ended=False, night__is_opened=False, play=None
    )
    soonest_first = tables.exclude(forfeits=player).select_related("night__event__club").order_by("night__day", "pk")
    first: dict[int, EventTable] = {}
    for table in soonest_first:
        first.setdefault(table.night.event_id, table)
    return list(first.values())
