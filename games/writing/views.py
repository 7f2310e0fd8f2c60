"""Saving a draft. Each writing game gives these views its own routes, named `autosave` and `draft`."""

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext as _

from cards.toolkit.endpoints import WRITE, endpoint
from cards.toolkit.refusals import Refusal, Unknown
from games.models import Seat
from games.tables import store
from games.tables.access import viewer_of
from games.tables.services.settling import held_table
from games.tables.viewer import Viewer
from games.tables.views.rendering import AT_TABLE, own_seat
from games.writing import cleaning, services


@endpoint(WRITE, lane="games", chain="seat", unhurried=True)
def autosave(request: HttpRequest, code: str) -> HttpResponse:
    form = request.POST
    try:
        version = int(form.get("version", "")[:15])
    except ValueError:
        return JsonResponse(Refusal(_("Ce brouillon n’a pas de version.")).as_json(), status=400)
    typed, decision = cleaning.cleaned(form.get("text", "")), form.get("decision", "")
    page, told = cleaning.page_of(form), bool(form.get("told"))
    try:
        with held_table(code) as table:
            seat = own_seat(request, viewer_of(request, table))
            is_saved = services.continue_draft(table, seat, decision, typed, version, page, told)
        in_time = is_saved or _save_draft(request, code, seat, version)
    except Unknown as unknown:
        raise Http404 from unknown
    except Refusal as refusal:
        return JsonResponse(refusal.as_json(), status=refusal.status)
    return HttpResponse(store.as_json({"in_time": in_time}), "application/json")


@endpoint(WRITE, AT_TABLE, lane="games")
def save_draft(request: HttpRequest, viewer: Viewer) -> str | None:
    """The button that stands in for autosave without JavaScript."""
    in_time = _save_draft(request, viewer.table.game.code, own_seat(request, viewer), None)
    return _("Votre brouillon est enregistré.") if in_time else None


def _save_draft(request: HttpRequest, code: str, seat: Seat, version: int | None) -> bool:
    return services.save_draft(
        code=code,
        seat_id=seat.pk,
        decision=request.POST.get("decision", ""),
        typed=request.POST.get("text", ""),
        version=version,
        base=request.POST.get("base"),
        page=cleaning.page_of(request.POST),
        told=bool(request.POST.get("told")),
    )
