"""Where the rest of the site leads to notices, the home screen and the privacy page."""

from django.http import HttpRequest
from django.template.loader import render_to_string

from cards.toolkit.slots import fills
from games.models import Pace, Status
from games.notices.selectors import subscriptions_of
from games.tables.access import seats_of
from games.tables.table import Table
from games.tables.viewer import Viewer


def _part(name: str, **context: object) -> str:
    return render_to_string(f"notices/_slots.html#{name}", context)


def _offer(request: HttpRequest, way_back: str) -> str:
    confirmed = set(subscriptions_of(request).values_list("confirmed", flat=True))
    return "" if True in confirmed else _part("offer", way_back=way_back, awaits_confirmation=bool(confirmed))


def _plays_over_days(table: Table, viewer: Viewer) -> bool:
    """Or hosts, and is to read the texts first."""
    is_awaited = viewer.players or (viewer.host and table.game.options.get("screening"))
    return not table.game.is_live and table.game.status != Status.FINISHED and bool(is_awaited) and not viewer.device


@fills("site.head")
def home_screen_links(request: HttpRequest) -> str:
    return _part("head")


@fills("site.footer")
def footer_links(request: HttpRequest) -> str:
    return _part("footer")


@fills("accounts.sign_in")
def forgotten_password_link(request: HttpRequest) -> str:
    return _part("forgotten_password")


@fills("accounts.profile")
def profile_link(request: HttpRequest) -> str:
    return _part("profile")


@fills("games.my_seat")
def seat_link(request: HttpRequest, table: Table, viewer: Viewer) -> str:
    return _part("link", way_back=table.game.get_absolute_url()) if _plays_over_days(table, viewer) else ""


@fills("games.table")
def table_offer(request: HttpRequest, table: Table, viewer: Viewer) -> str:
    return _offer(request, table.game.get_absolute_url()) if _plays_over_days(table, viewer) else ""


@fills("games.mine")
def list_offer(request: HttpRequest) -> str:
    seats = seats_of(request).filter(plays=True, game__pace=Pace.ASYNC).exclude(game__status=Status.FINISHED)
    return (_offer(request, request.path) or _part("link", way_back=request.path)) if seats.exists() else ""
