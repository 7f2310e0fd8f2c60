"""A table's page, its poll, and what is posted from it."""

import json
import time

import orjson
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.crypto import constant_time_compare
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _

from cards.toolkit import news
from cards.toolkit.confirming import Question, ask
from cards.toolkit.endpoints import READ, WRITE, endpoint
from cards.toolkit.refusals import Forbidden, Refusal
from cards.toolkit.submissions import made
from cards.toolkit.text import clean_line
from games.models import Status
from games.tables import links, ports, store, topics
from games.tables.access import viewer_of
from games.tables.codes import read_code
from games.tables.kinds import kind_of
from games.tables.reactions import Reactions
from games.tables.services import hosting
from games.tables.services.playing import play_move
from games.tables.viewer import Viewer
from games.tables.views import handing
from games.tables.views.rendering import (
    AT_TABLE,
    FOR_A_MOVE,
    answer,
    answer_from,
    go_to,
    news_since,
    own_seat,
    render_table,
    table_at,
    table_or_404,
)
from games.tables.views.seating import join_page


@endpoint(READ, lane="games")
def table_page(request: HttpRequest, code: str) -> HttpResponse:
    table = table_or_404(read_code(code))
    if code != table.game.code:
        return redirect(table.game)
    if ports.roster().welcome(request, table.game):
        table = table_or_404(code)
    viewer = viewer_of(request, table)
    response = render_table(request, "games/table.html", viewer) if viewer.seats else join_page(request, table)
    if handing.has_lapsed(request, viewer):
        handing.forget_turn(response)
    return response


@endpoint(READ, lane="games")
def screen(request: HttpRequest, code: str, key: str) -> HttpResponse:
    return render_table(request, "games/screen.html", _screen_viewer(code, key), screen_key=key)


@endpoint(lane="games", chain="seat")
def poll(request: HttpRequest, code: str) -> HttpResponse:
    """204 from one query while nothing has changed. It carries the server's time, for the hourglass."""
    pulse, now = store.read_pulse(code), time.time()
    if pulse is None:
        raise Http404
    if request.GET.get("r") == str(pulse.revision) and not pulse.is_due(now):
        return _unchanged(request, pulse, now)
    if key := request.GET.get("screen"):
        return _screen_news(request, _screen_viewer(code, key), key)
    return news_since(request, viewer_of(request, table_at(code, pulse)), request.GET.get("r", ""))


@endpoint(WRITE, FOR_A_MOVE, lane="games", chain="seat")
def play(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    seat, table = own_seat(request, viewer), viewer.table
    try:
        move = json.loads(request.POST.get("move", "")[:2000])
    except (ValueError, RecursionError):
        move = None
    if not isinstance(move, dict) or not isinstance(move.get("type"), str):
        raise Refusal(_("Faites d’abord un choix."))
    decision, move = (
        clean_line(request.POST.get("decision", "")[:100]),
        kind_of(table).presentation.move_from_form(move, request.POST),
    )
    table, played = play_move(code=table.game.code, seat_id=seat.pk, decision=decision, move=move)
    if played and move["type"] == "write":
        ports.roster().text_handed_in(request, seat, None, "")
    if (viewer.device or viewer.by_badge) and (handed_over := handing.after_move(request, viewer, seat, table)):
        return handed_over
    return answer_from(request, table, remark="" if played else _("C’était déjà enregistré : rien n’a changé."))


@endpoint(WRITE, AT_TABLE, creates=True, lane="games")
def host(request: HttpRequest, viewer: Viewer) -> HttpResponse | None:
    code, act = viewer.table.game.code, request.POST.get("act", "")
    seat = viewer.opener if act == "take_back" else viewer.host
    if seat is None:
        raise Forbidden(_("Seul l’hôte de la table peut faire cela."))
    if "question" in request.POST and not request.htmx:  # type: ignore[attr-defined]
        # Without JavaScript, a form that asks for confirmation sends its question along.
        question = Question(_("Commandes de l’hôte"), [request.POST["question"]], _("Confirmer"))
        return ask(request, question, back=viewer.table.game.get_absolute_url())
    hosting.use_power(code=code, seat_id=seat.pk, act=act, data=request.POST)
    if act == "add_automaton":
        return made(answer(request, code), viewer.table.game.get_absolute_url())
    if act == "reissue":
        return go_to(request, reverse("games:reissued", args=[code, request.POST["seat"]]))
    if url_has_allowed_host_and_scheme(back := request.POST.get("back", ""), allowed_hosts=None) and back.startswith(
        "/"
    ):
        return go_to(request, back)
    return redirect("games:hosted") if "overview" in request.POST else None


def _unchanged(request: HttpRequest, pulse: store.Pulse, now: float) -> HttpResponse:
    """A page that listens gives `x`, the last reaction that it heard, and may want the next only `from` a time."""
    news.alike_for_all(request)
    headers, awaited = {"X-Now": f"{now:.3f}", "Cache-Control": "no-store"}, [topics.of_table(pulse.pk)]
    # Whoever is first past a deadline settles it, a little sooner than the chore would.
    at_most = pulse.due_at - now + 0.05 if pulse.due_at else news.LONGEST_WAIT
    if heard := request.GET.get("x"):
        if (delay := _seconds_until(request.GET.get("from", ""), now)) > 0.01:
            at_most = min(at_most, delay)
        elif str((sent := Reactions(**orjson.loads(pulse.reactions))).count) != heard:
            return HttpResponse(status=204, headers=headers | {"X-Reactions": sent.told})
        else:
            awaited.append(topics.of_reactions(pulse.pk))
    news.wait_for(request, awaited, at_most=at_most)
    return HttpResponse(status=204, headers=headers)


def _seconds_until(typed: str, now: float) -> float:
    try:
        return float(typed or now) - now
    except ValueError:
        return 0


def _screen_news(request: HttpRequest, viewer: Viewer, key: str) -> HttpResponse:
    rematch = viewer.table.game.rematch
    # Someone who was removed still has this screen's link, which must not lead them to the next game.
    if rematch and rematch.status == Status.PLAYING and not any(seat.is_removed for seat in viewer.table.seats):
        return go_to(request, links.screen_path(rematch))
    return render_table(request, "games/_screen_regions.html", viewer, screen_key=key)


def _screen_viewer(code: str, key: str) -> Viewer:
    table = table_or_404(code)
    if not constant_time_compare(key, links.screen_key(table.game)):
        raise Http404
    return Viewer(table.for_screen())
