"""The book's place in the pages of lower apps: the table, the home page, the account."""

from typing import Any, NamedTuple

from django.db.models import Q
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from cards.toolkit import csrf, kept_parts
from cards.toolkit.slots import fills
from games.livre_dor.access import entries, offers_picture, reader_of
from games.livre_dor.forms.consent import ConsentForm
from games.livre_dor.models import Audience, Consent, Shelf
from games.livre_dor.printing.books import keepsake_book, withheld_texts
from games.livre_dor.printing.pdf import missing_in
from games.livre_dor.selection import Selection
from games.livre_dor.services.moderating import site_queue
from games.models import Game
from games.tables import store
from games.tables.table import Table
from games.tables.viewer import Viewer
from games.writing.content import writes
from games.writing.models import Text

STANDINGS = """
    SELECT source_id, entry.key, consent, reach, seat_id,
        entry.hidden = '' AND (consent = %s OR (audience = %s AND by_child AND parent_agreed_at IS NULL))
    FROM livre_dor_entry AS entry JOIN demots_text ON demots_text.id = source_id WHERE game_id = %s
"""


class Standing(NamedTuple):
    """What a table's page needs to know of an entry."""

    key: str
    consent: str
    reach: int
    seat_id: int
    is_open: bool  # awaits its author or a parent


@fills("site.head")
def style_sheet(request: HttpRequest) -> str:
    return format_html('<link rel="stylesheet" href="{}">', static("livre_dor/texts.css"))


@fills("demots.text")
def nomination(request: HttpRequest, text: Text, viewer: Viewer) -> str:
    game = viewer.table.game
    author = viewer.table.seat(text.seat_id)
    if not viewer.seats or game.has_automata or text.hidden or not author.name:
        return ""
    entry, is_mine = _standings(request, game).get(text.pk), author.pk in _own(viewer)
    shares = entry and offers_picture(entry.reach, to_author=is_mine and not author.shared_device)
    context = {"text": text, "entry": entry, "is_mine": is_mine, "shares": shares, "csrf_token": csrf.MARK}
    key = ("nomination", game.secret, text.pk, entry, entry and is_mine, shares, get_language())
    return csrf.signed(
        kept_parts.shelf.fetch(key, lambda: render_to_string("livre_dor/slots/nomination.html", context)), request
    )


@fills("demots.table")
@fills("games.leaving")
def questions(request: HttpRequest, table: Table, viewer: Viewer) -> str:
    """One for each nominated text that this device answers for."""
    if not viewer.seats or not writes(table.game):
        return ""
    answerable = _own(viewer) | {seat.pk for seat in table.seats if viewer.host and seat.shared_device}
    keys = [own.key for own in _standings(request, table.game).values() if own.is_open and own.seat_id in answerable]
    if not keys:
        return ""
    unsettled = list(entries().filter(key__in=keys).select_related("source__seat", "game").order_by("pk"))
    asked = [(entry, entry.source.seat) for entry in unsettled if entry.source and entry.consent == Consent.ASKED]
    context = {
        "forms": [
            ConsentForm(entry=entry, for_other=seat.shared_device and not viewer.by_badge) for entry, seat in asked
        ],
        "without_parent": [entry for entry in unsettled if entry.asks_parent],
        "viewer": viewer,
    }
    return _render("questions", request, context)


@fills("demots.last_page")
def last_page(request: HttpRequest, table: Table, viewer: Viewer) -> str:
    read = Text.objects.filter(round__game=table.game, hidden=False)
    if not viewer.seats or not read.exists():
        return ""
    winners = read.filter(won=True).exclude(seat__name="").select_related("seat", "round")
    suggested = [(text, nomination(request, text, viewer)) for text in winners.order_by("-votes", "round_number")]
    booklet = keepsake_book(table.game)
    context = {"game": table.game, "suggested": suggested, "has_booklet": bool(booklet.pieces)}
    context["withholds"] = bool(withheld_texts(table.game))
    return _render("last_page", request, context | {"lacking": missing_in(booklet)})


@fills("site.home")
def featured(request: HttpRequest) -> str:
    entry = entries().filter(featured_at__isnull=False).order_by("-featured_at").first()
    return _render("featured", request, {"entry": entry}) if entry and entry.is_public else ""


@fills("games.mine")
def reminders(request: HttpRequest) -> str:
    reader = reader_of(request)
    asked = Q(consent=Consent.ASKED, hidden="", game__in=reader.held_seats.values("game"))
    waiting = list(entries().filter(asked, reader.authored | reader.entrusted).order_by("-pk")[:20])
    return _render("reminders", request, {"waiting": waiting}) if waiting else ""


@fills("accounts.profile")
def profile(request: HttpRequest) -> str:
    return _render("profile", request, {})


@fills("livre_dor.shelf")
def shelf_teaser(request: HttpRequest, shelf: Shelf) -> str:
    reader = reader_of(request)
    if shelf.pk not in reader.roles:
        return ""
    latest = Selection(reader, {"livre": shelf.key}).page(size=1).entries
    return _render("shelf_teaser", request, {"shelf": shelf, "latest": latest})


@fills("site.footer")
def queue_link(request: HttpRequest) -> str:
    waiting = site_queue().count() if reader_of(request).moderates_site else 0
    address = reverse("admin:livre_dor_queuedentry_changelist") if waiting else ""
    return format_html('<a href="{}">{} ({})</a>', address, _("Textes à relire"), waiting) if waiting else ""


def _own(viewer: Viewer) -> set[int]:
    """Someone who borrows a device answers for their texts from their own."""
    return {seat.pk for seat in viewer.seats} - viewer.borrowed


def _standings(request: HttpRequest, game: Game) -> dict[int, Standing]:
    """By their text's id. Read once for a page, and in SQL: every piece of news redraws every player's page."""
    known: dict[int, dict[int, Standing]] = vars(request).setdefault("livre_dor_standings", {})
    if game.pk not in known:
        found = store.rows(STANDINGS, [Consent.ASKED.value, Audience.EVERYONE.value, game.pk])
        known[game.pk] = {text: Standing(*rest) for text, *rest in found}
    return known[game.pk]


def _render(name: str, request: HttpRequest, context: dict[str, Any]) -> str:
    return render_to_string(f"livre_dor/slots/{name}.html", context, request)
