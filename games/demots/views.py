from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from cards.toolkit.endpoints import NEVER, READ, WRITE, endpoint
from cards.toolkit.refusals import Refusal
from cards.toolkit.text import clean_line
from games.demots import opening
from games.tables.access import viewer_of
from games.tables.services.playing import attempt_move, play_move
from games.tables.services.settling import locked_table
from games.tables.services.turns import put_paper_away
from games.tables.viewer import Viewer
from games.tables.views.handing import go_to
from games.tables.views.rendering import AT_TABLE, own_seat, table_context, table_or_404
from games.writing import selectors


@endpoint(WRITE, AT_TABLE)
def hand_in_papers(request: HttpRequest, viewer: Viewer) -> HttpResponse | None:
    """One tap for all who write on paper around a device, or who would rather type in turn."""
    if "typing" in request.POST:
        put_paper_away(code=viewer.table.game.code, seat_ids=[seat.pk for seat in viewer.players])
        return go_to(request, viewer.table.game.get_absolute_url())
    decision = clean_line(request.POST.get("decision", "")[:100])
    for seat in viewer.awaited:
        if seat.paper:
            play_move(code=viewer.table.game.code, seat_id=seat.pk, decision=decision, move={"type": "paper"})
    return None


@endpoint(WRITE, AT_TABLE, lane="games")
def throw_to_open(request: HttpRequest, viewer: Viewer) -> None:
    """One player's opening roll throws everyone's."""
    seat, decision = own_seat(request, viewer), clean_line(request.POST.get("decision", "")[:100])
    with locked_table(viewer.table.game.code) as table:
        result = attempt_move(table, table.seat(seat.pk), decision, opening.ROLL)
        if result is True:
            opening.throw_for_everyone(table)
    if isinstance(result, Refusal):
        raise result


@endpoint(READ, cache=NEVER)
def past_rounds(request: HttpRequest, code: str) -> HttpResponse:
    table = table_or_404(code)
    viewer = viewer_of(request, table)
    if not viewer.seats:
        return redirect(table.game)
    context = table_context(viewer) | {"results": selectors.results(table)[::-1]}
    return render(request, "demots/rounds.html", context)
