"""How clubs show up in the pages of the lower apps."""

from typing import Any

from django.http import HttpRequest
from django.template.loader import render_to_string

from cards.toolkit.slots import fills
from games.clubs.access import Level, Visit
from games.clubs.models import Club, Play
from games.clubs.providers import clubs_of
from games.clubs.services import sheets
from games.models import Status
from games.tables.table import Table
from scoring.models import Sheet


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
        "has_automata": any(seat.automaton for seat in table.players),
    }
    return render_to_string("clubs/_table_notice.html", context)


@fills("scoring.sheet")
def sheet_notice(request: HttpRequest, sheet: Sheet, can_edit: bool, **slot: Any) -> str:
    context: dict[str, Any] = {"sheet": sheet, "play": Play.objects.filter(sheet=sheet, removed="").first()}
    if club := Club.objects.filter(sheets__sheet=sheet).first():
        visit = Visit(request, club)
        context |= {"club": club if visit.level >= Level.READER else None, "may_name": can_edit and visit.is_member}
        context["credits"] = sheets.unlike_their_names(sheet)
    elif can_edit and not sheet.read_only:
        context["offers"] = clubs_of(request.user)
    return render_to_string("clubs/_sheet_notice.html", context)
