"""Sending a reaction. The table hears it through its polls."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect

from cards.toolkit.endpoints import WRITE, endpoint
from cards.toolkit.refusals import Refusal, Unknown
from games.tables.access import viewer_of
from games.tables.services import reacting
from games.tables.services.settling import held_table
from games.tables.views.rendering import own_seat


@endpoint(WRITE, lane="games", chain="seat", unhurried=True)
def react(request: HttpRequest, code: str) -> HttpResponse:
    """A script gets a few bytes, never the page."""
    by_script = request.META.get("HTTP_ACCEPT") == "application/json"
    try:
        with held_table(code) as table:
            seat = own_seat(request, viewer_of(request, table))
            sent = reacting.react(table, seat, moment=request.POST.get("moment", ""), kind=request.POST.get("kind", ""))
    except Unknown as unknown:
        raise Http404 from unknown
    except Refusal as refusal:
        if by_script:
            return JsonResponse({"remark": str(refusal)}, status=refusal.status)
        messages.error(request, str(refusal))
    else:
        if by_script:
            return JsonResponse({"told": sent.told, "left": sent.left_to(seat.pk)})
    return redirect("games:table", code)
