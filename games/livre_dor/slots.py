"""The book's place in the pages of lower apps: the table, the home page, the account."""

from collections.abc import Callable
from typing import Any

from django.db.models import Q
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.utils.html import format_html

from games.demots.models import Text
from games.livre_dor.access import entries, reader_of
from games.livre_dor.forms.consent import ConsentForm
from games.livre_dor.models import Consent, Entry, Shelf
from games.livre_dor.selection import Selection
from games.models import Game
from games.table import Table
from games.viewer import Viewer


def style_sheet(request: HttpRequest) -> str:
    return format_html('<link rel="stylesheet" href="{}">', static("livre_dor/texts.css"))


def nomination(request: HttpRequest, text: Text, viewer: Viewer) -> str:
    game = viewer.table.game
    author = viewer.table.seat(text.seat_id)
    if not viewer.seats or game.has_automata or text.hidden or not author.name:
        return ""
    context = {"text": text, "entry": _entries_of(request, game).get(text.pk), "is_mine": author in viewer.seats}
    return _render("nomination", request, context)


def questions(request: HttpRequest, table: Table, viewer: Viewer, *, unfolded: bool = False) -> str:
    """One for each nominated text that this device answers for."""
    if not viewer.seats or table.game.kind != "demots":
        return ""
    answerable = {seat.pk for seat in table.seats if seat in viewer.seats or (viewer.host and seat.shared_device)}
    own = [
        (entry, entry.source.seat)
        for entry in _entries_of(request, table.game).values()
        if not entry.hidden and entry.source and entry.source.seat_id in answerable
    ]
    forms = [ConsentForm(entry=e, for_other=seat.shared_device) for e, seat in own if e.consent == Consent.ASKED]
    without_parent = [entry for entry, _seat in own if entry.awaits_parent]
    context = {"forms": forms, "without_parent": without_parent, "unfolded": unfolded, "viewer": viewer}
    return _render("questions", request, context) if forms or without_parent else ""


def before_leaving(request: HttpRequest, table: Table, viewer: Viewer) -> str:
    return questions(request, table, viewer, unfolded=True)


def last_page(request: HttpRequest, table: Table, viewer: Viewer) -> str:
    read = Text.objects.filter(round__game=table.game, hidden=False)
    if not viewer.seats or not read.exists():
        return ""
    winners = read.filter(won=True).exclude(seat__name="").select_related("seat").order_by("round_number")
    suggested = [] if table.game.has_automata else [(text, nomination(request, text, viewer)) for text in winners]
    has_booklet = read.filter(~Q(body="") | Q(entry__consent=Consent.GIVEN)).exists()
    return _render("last_page", request, {"game": table.game, "suggested": suggested, "has_booklet": has_booklet})


def featured(request: HttpRequest) -> str:
    entry = entries().filter(featured_at__isnull=False).order_by("-featured_at").first()
    return _render("featured", request, {"entry": entry}) if entry and entry.is_public else ""


def reminders(request: HttpRequest) -> str:
    reader = reader_of(request)
    asked = Q(consent=Consent.ASKED, hidden="", game__in=reader.held_seats.values("game"))
    waiting = list(entries().filter(asked, reader.authored | reader.entrusted).order_by("-pk")[:20])
    return _render("reminders", request, {"waiting": waiting}) if waiting else ""


def profile(request: HttpRequest) -> str:
    return _render("profile", request, {})


def shelf_teaser(request: HttpRequest, shelf: Shelf) -> str:
    reader = reader_of(request)
    if shelf.pk not in reader.roles:
        return ""
    latest = Selection(reader, {"livre": shelf.key}).page(size=1).entries
    return _render("shelf_teaser", request, {"shelf": shelf, "latest": latest})


def _entries_of(request: HttpRequest, game: Game) -> dict[int | None, Entry]:
    """By their text's id. Read once for a page, however many texts it shows."""
    known: dict[int, dict[int | None, Entry]] = vars(request).setdefault("livre_dor_entries", {})
    if game.pk not in known:
        nominated = entries().filter(game=game).select_related("source__seat", "game").order_by("pk")
        known[game.pk] = {entry.source_id: entry for entry in nominated}
    return known[game.pk]


def _render(name: str, request: HttpRequest, context: dict[str, Any]) -> str:
    return render_to_string(f"livre_dor/slots/{name}.html", context, request)


FILLERS: dict[str, Callable[..., str]] = {
    "site.head": style_sheet,
    "site.home": featured,
    "demots.text": nomination,
    "demots.table": questions,
    "demots.last_page": last_page,
    "games.leaving": before_leaving,
    "games.mine": reminders,
    "accounts.profile": profile,
    "livre_dor.shelf": shelf_teaser,
}
