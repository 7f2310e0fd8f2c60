"""Finding a table, and taking, restoring or leaving a seat."""

from collections.abc import Sequence

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from cards.toolkit.endpoints import FORM, NEVER, READ, WRITE, endpoint
from cards.toolkit.forms import refusals_in
from cards.toolkit.refusals import Forbidden
from games.accounts.guests import ensure_cookie, ensure_guest, guests_of
from games.models import Colour, Figure, Seat, Status
from games.tables import links, store
from games.tables.access import seats_of, viewer_of, was_removed
from games.tables.codes import read_code
from games.tables.forms import JoinForm
from games.tables.kinds import kind_of
from games.tables.services import seating
from games.tables.table import Table
from games.tables.viewer import Viewer
from games.tables.views.rendering import AT_TABLE, own_seat, table_or_404

# Past this many, one more device takes a tap: robots that follow a link keep no cookie, and each looks like a new one.
DEVICES_WITHOUT_ASKING = 8


@endpoint(READ, short_code="query")
def find_table(request: HttpRequest) -> HttpResponse:
    typed = request.GET.get("code", "")[:300]
    if typed and store.read_pulse(code := read_code(typed)):
        return redirect("games:table", code)
    return render(request, "games/find.html", {"typed": typed}, status=404 if typed else 200)


def usual_name(request: HttpRequest) -> str:
    if request.user.is_authenticated:
        return str(request.user)
    return seats_of(request).filter(shared_device=False).values_list("name", flat=True).last() or ""


def join_page(request: HttpRequest, table: Table, form: JoinForm | None = None) -> HttpResponse:
    ensure_cookie(request)
    free = seating.free_colours(table)
    has_room = len(table.players) < kind_of(table).max_players
    beside = viewer_of(request, table).seats
    context = {
        "table": table,
        "game": table.game,
        "form": form or JoinForm(initial={"name": "" if beside else usual_name(request), "held": len(beside)}),
        "colours": [colour for colour in Colour if colour in free],
        "figures": [Figure(figure) for figure in seating.free_figures(table)],
        "can_play": has_room and (table.game.status == Status.LOBBY or kind_of(table).welcomes_latecomers),
        "reserved": [seat for seat in table.players if seat.reserved and not seat.by_name],
        "viewer": Viewer(table),
        "beside": beside,
        "removed": not beside and was_removed(request, table),
    }
    response = render(request, "games/join.html", context, status=400 if form else 200)
    response["Cache-Control"] = "no-store"
    return response


@endpoint(FORM, creates=True, limit="seats", lane="games")
def join(request: HttpRequest, code: str) -> HttpResponse:
    """Also adds another player on a device that already holds a seat."""
    table = table_or_404(code)
    if request.method != "POST":
        return join_page(request, table)
    claimed = next((seat for seat in table.seats if str(seat.pk) == request.POST.get("claim")), None)
    form = JoinForm(request.POST, empty_permitted=bool(claimed), use_required_attribute=False)
    with refusals_in(form):
        if claimed:
            seating.claim_reserved_seat(code=code, seat_id=claimed.pk, guest=ensure_guest(request))
            return redirect(table.game)
        if form.is_valid():
            seating.join(code=code, plays="watch" not in request.POST, guest=ensure_guest(request), **form.cleaned_data)
            return redirect(table.game)
    return join_page(request, table, form)


@endpoint(FORM, cache=NEVER, creates=True)
def restore_seat(request: HttpRequest, key: str) -> HttpResponse:
    seat = links.seat_from_key(key)
    if seat is None:
        raise PermissionDenied(_("Ce lien personnel ne sert plus. L’hôte de la table peut vous en donner un nouveau."))
    if seat.is_removed:
        raise PermissionDenied(_("L’hôte vous a retiré de cette table."))
    whose = request.POST.get("whose") or _presumed_owner(request, seat)
    if whose not in {"mine", "other"}:
        return render(request, "games/whose.html", {"seat": seat, "game": seat.game})
    if request.method != "HEAD":
        (seating.hold if whose == "mine" else seating.borrow)(seat, ensure_guest(request))
    return redirect(seat.game)


def _presumed_owner(request: HttpRequest, seat: Seat) -> str | None:
    """Whose seat it is for the person at this device, if there is no need to ask."""
    if seat.holders.filter(pk__in=guests_of(request)).exists():
        return "mine"
    return None if request.user.is_authenticated or seat.holders.count() >= DEVICES_WITHOUT_ASKING else "mine"


@endpoint(READ, lane="games")
def reissued_link(request: HttpRequest, code: str, seat_id: int) -> HttpResponse:
    """The host sees a seat's link only between reissuing it, which the table sees, and its first use."""
    viewer = viewer_of(request, table_or_404(code))
    seat = next((seat for seat in viewer.table.seats if seat.pk == seat_id), None)
    if seat is None or viewer.host is None:
        raise Http404
    if not seat.link_version or not seat.name or seat.holders.exists() or seat.borrowers.exists():
        return redirect(viewer.table.game)
    return _links_page(request, viewer.table, [seat])


@endpoint(READ, lane="games")
def my_links(request: HttpRequest, code: str) -> HttpResponse:
    viewer = viewer_of(request, table_or_404(code))
    # A personal link would outlast a turn, or a badge that is put away or replaced.
    if viewer.device or viewer.by_badge or not viewer.seats:
        return redirect(viewer.table.game)
    return _links_page(request, viewer.table, viewer.seats)


def _links_page(request: HttpRequest, table: Table, seats: Sequence[Seat]) -> HttpResponse:
    context = {"game": table.game, "links": [(seat, f"link-{seat.pk}", links.seat_path(seat)) for seat in seats]}
    response = render(request, "games/links.html", context)
    response["Cache-Control"] = "no-store"
    return response


@endpoint(READ, lane="games")
def leaving(request: HttpRequest, code: str) -> HttpResponse:
    viewer = viewer_of(request, table_or_404(code))
    if not viewer.seats or viewer.turn or viewer.table.game.status == Status.FINISHED:
        return redirect(viewer.table.game)
    return render(request, "games/leaving.html", {"table": viewer.table, "game": viewer.table.game, "viewer": viewer})


@endpoint(WRITE, AT_TABLE, lane="games")
def leave(request: HttpRequest, viewer: Viewer) -> None:
    seating.leave(code=viewer.table.game.code, seat_id=(viewer.device or own_seat(request, viewer)).pk)


@endpoint(WRITE, AT_TABLE, lane="games")
def sit_down(request: HttpRequest, viewer: Viewer) -> None:
    seating.sit_down(code=viewer.table.game.code, seat_id=(viewer.device or own_seat(request, viewer)).pk)


@endpoint(WRITE, AT_TABLE, creates=True, limit="seats", lane="games")
def rematch(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    if viewer.seat is None:
        raise Forbidden(_("Cette place n’est pas la vôtre."))
    return redirect(seating.open_rematch(code=viewer.table.game.code, seat_id=viewer.seat.pk))
