"""How clubs show up in the pages of the lower apps."""

from typing import Any

from django.db.models import Q
from django.http import HttpRequest
from django.template.loader import render_to_string

from cards.toolkit.slots import fills
from games.clubs.access import Level, Visit
from games.clubs.models import Club, EventTable, Play, Player
from games.clubs.providers import clubs_of
from games.clubs.selectors.events import not_past
from games.clubs.selectors.fixtures import next_matches
from games.clubs.services import sheets
from games.models import Status
from games.tables.table import Table
from scoring.models import Sheet

EVENTS_ON_A_BADGE = 3


@fills("games.mine")
@fills("accounts.profile")
def own_clubs(request: HttpRequest, **slot: Any) -> str:
    return (
        render_to_string("clubs/_own_clubs.html", {"clubs": clubs_of(request.user)})
        if request.user.is_authenticated
        else ""
    )


@fills("games.table")
def table_notice(request: HttpRequest, table: Table, **slot: Any) -> str:
    """Says, before and after the game, whether it counts. A guest is not told a private club's name."""
    game = table.game
    if game.status == Status.PLAYING or not (club := Club.objects.filter(tables__game=game).first()):
        return ""
    context = {
        "club": club if Visit(request, club).level >= Level.READER else None,
        "play": Play.objects.filter(game=game, removed="").first(),
        "is_over": game.status == Status.FINISHED,
        "counts": game.club_table.counts,
        "event": _event_of(request, Q(game=game)),
        "has_automata": any(seat.automaton for seat in table.players),
    }
    return render_to_string("clubs/_table_notice.html", context)


@fills("scoring.sheet")
def sheet_notice(request: HttpRequest, sheet: Sheet, can_edit: bool, **slot: Any) -> str:
    context: dict[str, Any] = {"sheet": sheet, "play": Play.objects.filter(sheet=sheet, removed="").first()}
    if club := Club.objects.filter(sheets__sheet=sheet).first():
        visit = Visit(request, club)
        context |= {"club": club if visit.level >= Level.READER else None, "may_name": can_edit and visit.is_member}
        context["event"] = _event_of(request, Q(sheet=sheet))
        context["credits"] = sheets.unlike_their_names(sheet)
    elif can_edit and not sheet.read_only:
        context["offers"] = clubs_of(request.user)
    return render_to_string("clubs/_sheet_notice.html", context)


@fills("clubs.badge")
def coming_events(request: HttpRequest, player: Player) -> str:
    """A season in which they have a match to come has its own line."""
    others = player.club.events.exclude(pk__in=[match.night.event_id for match in next_matches(player)])
    events = not_past(others.select_related("club", "title"))[:EVENTS_ON_A_BADGE]
    return render_to_string("clubs/events/_items.html", {"events": events}).strip()


def _event_of(request: HttpRequest, source: Q) -> dict[str, Any] | None:
    """What a notice says of the event at whose table a game or a sheet was opened."""
    if not (table := EventTable.objects.filter(source).select_related("night__event__club").first()):
        return None
    event = table.night.event
    return {"counts": event.counts, "back": event if Visit(request, event.club).takes_part else None}
