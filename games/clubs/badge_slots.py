"""How a badge shows up in the lower apps, and what its page lists by itself."""

from django.http import HttpRequest
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext as _

from cards.toolkit.slots import fills
from games.accounts import hands
from games.accounts.guests import ensure_guest
from games.clubs.access import Visit, worn_badge
from games.clubs.models import Badge, ClubTable, Player
from games.clubs.selectors.veillees import VEILLEE
from games.clubs.services import badges, offering
from games.livre_dor.models import Consent, Entry
from games.models import Game, Seat, Status
from games.tables.access import viewer_of
from games.tables.selectors import summarise
from games.tables.services import turns
from games.tables.table import Table

MOST_LISTED = 20


class ForTables:
    def welcome(self, request: HttpRequest, game: Game) -> bool:
        if badge := worn_badge(request):
            badges.gather_seats(badge)
            seat = badges.seats_opened_by(badge.player).filter(game=game).first()
            is_own = hands.device_of(request) != hands.SHARED
            return bool(seat and turns.arrive(seat, badge.guest, on_own_device=is_own))
        if not request.user.is_authenticated or not (game.kind == VEILLEE or game.is_scheduled):
            return False
        if viewer_of(request, table := Table.read(game.code)).device:
            return False
        link = ClubTable.objects.filter(game=table.game).select_related("club").first()
        if not link or not (visit := Visit(request, link.club)).is_member:
            return False
        # A browser's own seats hide its account's, so it is given all of them.
        own = list(table.game.seats.filter(club_link__player=visit.player, plays=True)) if visit.player else []
        hosted = [seat for seat in table.seats if seat.opened_table and link.weekly and visit.organises]
        if seats := [seat for seat in own + hosted if not seat.is_removed]:
            ensure_guest(request).seats.add(*seats)
        arrived = [seat for seat in own if turns.arrive(seat, ensure_guest(request), on_own_device=True)]
        badges.take_back_seats(arrived)
        return bool(arrived)

    def text_handed_in(self, request: HttpRequest, seat: Seat, round_number: int | None, recorded_by: str) -> None:
        if "offer" in request.POST and _takes_offers(seat.game):
            offering.offer_text(seat=seat, round_number=round_number, recorded_by=recorded_by)


def _takes_offers(game: Game) -> bool:
    return game.kind == VEILLEE and not game.has_automata and ClubTable.objects.filter(game=game).exists()


@fills("writing.offer")
def offer_to_the_book(request: HttpRequest, table: Table, for_other: bool) -> str:
    context = {"for_other": for_other, "ticked": for_other and "offer" in request.POST}
    return render_to_string("clubs/veillees/_offer.html", context) if _takes_offers(table.game) else ""


@fills("games.other_ways_in")
def way_in(request: HttpRequest) -> str:
    """Only on a site that has badges."""
    link = '<p><a href="{}">{}</a></p>'
    return format_html(link, reverse("badges:code"), _("J’ai un badge")) if Badge.objects.exists() else ""


@fills("site.banner")
def banner(request: HttpRequest) -> str:
    if not (badge := worn_badge(request)):
        return ""
    context = {"player": badge.player, "is_own": hands.device_of(request) == hands.OWN}
    return render_to_string("clubs/badges/_banner.html", context, request)


@fills("clubs.badge")
def tables_and_questions(request: HttpRequest, player: Player) -> str:
    seats = badges.Holding.objects.filter(guest__badge__player=player).values("seat")
    games = Game.objects.filter(seats__in=badges.seats_opened_by(player)).exclude(status=Status.FINISHED)
    tables = summarise(request, games.defer("snapshot").distinct().order_by("-pk")[:MOST_LISTED])
    asked = Entry.objects.filter(source__seat__in=seats, consent=Consent.ASKED, hidden="").select_related("game")
    context = {
        "tables": sorted(tables, key=lambda table: not table.awaited),
        "asking": list(dict.fromkeys(entry.game for entry in asked.order_by("-pk")[:MOST_LISTED])),
    }
    return render_to_string("clubs/badges/_awaiting.html", context)


@fills("clubs.badge_links")
def notebook(request: HttpRequest, player: Player) -> str:
    return render_to_string("clubs/badges/_links.html", {"is_own": hands.device_of(request) == hands.OWN})
