"""Saving a draft. Each writing game gives these views its own routes, named `autosave` and `draft`."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext as _

from cards.toolkit.endpoints import WRITE, endpoint
from cards.toolkit.refusals import Refusal
from games.tables.access import viewer_of
from games.tables.viewer import Viewer
from games.tables.views.rendering import AT_TABLE, own_seat, table_or_404
from games.writing import cleaning, services


@endpoint(WRITE, lane="games", chain="seat")
def autosave(request: HttpRequest, code: str) -> HttpResponse:
    version = request.POST.get("version", "")
    try:
        in_time = _save_draft(request, viewer_of(request, table_or_404(code)), int(version[:15]))
    except ValueError:
        return JsonResponse(Refusal(_("Ce brouillon n’a pas de version.")).as_json(), status=400)
    except Refusal as refusal:
        return JsonResponse(refusal.as_json(), status=refusal.status)
    return JsonResponse({"in_time": in_time})


@endpoint(WRITE, AT_TABLE, lane="games")
def save_draft(request: HttpRequest, viewer: Viewer) -> str | None:
    """The button that stands in for autosave without JavaScript."""
    return _("Votre brouillon est enregistré.") if _save_draft(request, viewer, None) else None


def _save_draft(request: HttpRequest, viewer: Viewer, version: int | None) -> bool:
    return services.save_draft(
        code=viewer.table.game.code,
        seat_id=own_seat(request, viewer).pk,
        decision=request.POST.get("decision", ""),
        typed=request.POST.get("text", ""),
        version=version,
        base=request.POST.get("base"),
        page=cleaning.page_of(request.POST),
        told=bool(request.POST.get("told")),
    )
