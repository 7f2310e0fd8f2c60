"""A table's page, whole or as the regions that htmx swaps in."""

import time
from datetime import UTC, datetime
from functools import lru_cache
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template import Engine
from django.template.context import make_context
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import gettext as _

from cards.toolkit import csrf
from cards.toolkit.endpoints import Gate
from cards.toolkit.refusals import Forbidden, Refusal, Unknown
from games.models import Seat, Status
from games.tables import links, recent, store
from games.tables.access import viewer_of
from games.tables.kinds import kind_of
from games.tables.services.hosting import extension_mark
from games.tables.services.reacting import open_reactions
from games.tables.services.seating import free_colours
from games.tables.services.settling import STEADY_SECONDS, current_table
from games.tables.table import Table
from games.tables.viewer import Viewer
from games.tables.views import handing
from games.tables.views.handing import go_to as go_to

SLOW_POLL_SECONDS = 15
MOST_BRIEF_STEPS = 16


def table_or_404(code: str) -> Table:
    try:
        return current_table(code)
    except Unknown as unknown:
        raise Http404 from unknown


def table_at(code: str, pulse: store.Pulse) -> Table:
    """News wakes all of a table's pages at once, and they share one reading of it."""
    return recent.find(code, pulse) or recent.keep(table_or_404(code))


def own_seat(request: HttpRequest, viewer: Viewer) -> Seat:
    """The seat that a form names, if this device holds it. A shared one may still send a text once its turn is over."""
    named = request.POST.get("seat")
    written_for = [seat for seat in viewer.names if seat.by_name] if viewer.device and "text" in request.POST else []
    if seat := next((seat for seat in (*viewer.seats, *written_for) if str(seat.pk) == named), None):
        return seat
    raise Forbidden(_("Cette place n’est pas la vôtre."))


class TableGate(Gate):
    """For a posted action, which gets the viewer. Its refusal, or the remark it returns, shows on the table's page."""

    def admit(self, request: HttpRequest, arguments: dict[str, Any]) -> tuple[HttpRequest, Viewer]:
        return request, viewer_of(request, table_or_404(arguments.pop("code")))

    def wrong_method(self, admitted: tuple[Any, ...], methods: tuple[str, ...]) -> HttpResponse:
        _request, viewer = admitted
        return redirect(viewer.table.game)

    def refused(self, admitted: tuple[Any, ...], refusal: Refusal) -> HttpResponse:
        request, viewer = admitted
        if refusal.status == 403 and not viewer.seats and not request.htmx:
            typed = [text for text in [request.POST.get("text")] if text]
            context = {"title": _("Porte close"), "explanation": str(refusal), "typed": typed}
            return render(request, "site/error.html", context, status=403)
        return answer(request, viewer.table.game.code, remark=str(refusal), refused=True)

    def answer(self, admitted: tuple[Any, ...], result: HttpResponse | str | None) -> HttpResponse:
        request, viewer = admitted
        if isinstance(result, HttpResponse):
            return result
        return answer(request, viewer.table.game.code, remark=result or "")


class MoveGate(TableGate):
    """A move reads its table again under the lock. To know whose it is, a recent reading will do."""

    def admit(self, request: HttpRequest, arguments: dict[str, Any]) -> tuple[HttpRequest, Viewer]:
        if (pulse := store.read_pulse(code := arguments.pop("code"))) is None:
            raise Http404
        return request, viewer_of(request, recent.find(code, pulse, within=STEADY_SECONDS) or table_or_404(code))


AT_TABLE, FOR_A_MOVE = TableGate(), MoveGate()


def answer(request: HttpRequest, code: str, *, remark: str = "", refused: bool = False) -> HttpResponse:
    """After a post: the regions for htmx, a redirect otherwise."""
    return answer_from(request, current_table(code), remark=remark, refused=refused)


def answer_from(request: HttpRequest, table: Table, *, remark: str = "", refused: bool = False) -> HttpResponse:
    """The same, for a table just read or committed."""
    viewer = viewer_of(request, recent.keep(table))
    lapsed = handing.has_lapsed(request, viewer)
    if lapsed or not request.htmx:  # type: ignore[attr-defined]
        if remark:
            messages.add_message(request, messages.ERROR if refused else messages.INFO, remark)
        return handing.end_turn(request, table) if lapsed else redirect(table.game)
    shown = "" if refused else request.META.get("HTTP_X_REVISION", "")
    response = news_since(request, viewer, shown, remark=remark, refused=refused, answering=True)
    response.status_code = 409 if refused else 200
    return response


def news(request: HttpRequest, viewer: Viewer, **extra: Any) -> HttpResponse:
    if not viewer.seats:
        return go_to(request, viewer.table.game.get_absolute_url())
    return render_table(request, "games/_regions.html", viewer, **extra)


def news_since(request: HttpRequest, viewer: Viewer, revision: str, **extra: Any) -> HttpResponse:
    """Draws only what the steps since a page's revision can have changed. Most are a text, a reading or a vote."""
    table, latest = viewer.table, viewer.table.game.revision
    if viewer.device and not viewer.turn:
        return (
            handing.end_turn(request, table) if handing.has_lapsed(request, viewer) else news(request, viewer, **extra)
        )
    since = int(revision) if revision.isascii() and revision.isdecimal() and len(revision) < 10 else -1
    most_steps = max(MOST_BRIEF_STEPS, len(table.seats))
    if not (viewer.seats and table.is_playing and max(latest - most_steps, 0) <= since < latest):
        return news(request, viewer, **extra)
    steps = store.read_steps(table.game, since)
    if brief := _brief_page(viewer, steps):
        context = table_context(viewer) | brief[1] | extra | {"brief_template": brief[0]}
        return _render(request, "games/_brief.html", viewer, context)
    # The log forgets some of the table's own announcements.
    only_moves = len(steps) == latest - since and all(decision for _seat, decision, _told in steps)
    return news(request, viewer, only_moves=only_moves, **extra)


def _brief_page(viewer: Viewer, steps: list[tuple[int | None, str, bool]]) -> tuple[str, dict[str, Any]] | None:
    table, presentation, own = viewer.table, kind_of(viewer.table).presentation, {s.number for s in viewer.players}
    if any(told for _seat, _decision, told in steps):
        return None
    if any(seat in own for seat, _decision, _told in steps):
        return presentation.own_brief_page(table, viewer)
    return presentation.brief_page(table, viewer, [decision for _seat, decision, _told in steps])


def render_table(request: HttpRequest, template: str, viewer: Viewer, **extra: Any) -> HttpResponse:
    table = viewer.table
    # A page that already shows the started game need not be sent again what never changes, such as the board.
    extra["already_started"] = request.META.get("HTTP_X_STATUS") == table.game.status
    page = {} if table.game.status == Status.LOBBY else kind_of(table).presentation.page(table, viewer)
    return _render(request, template, viewer, table_context(viewer) | page | extra)


def _render(request: HttpRequest, template: str, viewer: Viewer, context: dict[str, Any]) -> HttpResponse:
    layers = make_context(context | {"csrf_token": csrf.MARK}, request)
    drawn = csrf.signed(Engine.get_default().get_template(template).render(layers), request)
    # They point back to it, which would leave all that the page has read to the garbage collector.
    layers.dicts.clear()
    headers = {
        "Cache-Control": "no-store",
        "X-Revision": str(viewer.table.game.revision),
        "X-Now": f"{time.time():.3f}",
    }
    return HttpResponse(drawn.encode(), headers=headers)


def table_context(viewer: Viewer) -> dict[str, Any]:
    table, game = viewer.table, viewer.table.game
    return {
        "table": table,
        "game": game,
        "viewer": viewer,
        "journal": viewer.journal,
        **_addresses(game.code),
        "icon": _icon(is_my_turn=bool(viewer.decision) and not table.is_paused),
        "screen_path": lambda: links.screen_path(game),
        "free_colours": lambda: free_colours(table),
        "poll_seconds": _poll_seconds(table),
        "rest_seconds": kind_of(table).timing.rest_seconds(table),
        "extension_mark": extension_mark(table),
        "clock": _clock(viewer),
        "reactions": open_reactions(table),
    }


@lru_cache(maxsize=1024)
def _addresses(code: str) -> dict[str, str]:
    return {f"{name}_url": reverse(f"games:{name}", args=[code]) for name in ("poll", "play", "host", "react")}


@lru_cache
def _icon(*, is_my_turn: bool) -> str:
    return static("games/your-turn.svg" if is_my_turn else "site/icon.svg")


def _poll_seconds(table: Table) -> float:
    if table.is_playing and table.game.is_live and not table.is_paused:
        return kind_of(table).timing.poll_seconds(table)
    just_moved = table.now - table.game.moved_at < 3600
    return 1 if just_moved and (table.game.is_live or table.game.status == Status.LOBBY) else SLOW_POLL_SECONDS


def _clock(viewer: Viewer) -> dict[str, Any] | None:
    """The viewer's own deadline or, at a live table, the one that everybody watches."""
    table = viewer.table
    is_shared = table.game.is_live or kind_of(table).timing.has_one_clock
    decision = viewer.decision or (next(iter(table.waiting.values()), None) if is_shared else None)
    if decision is None or (deadline := table.deadline_of(decision)) is None:
        return None
    return {
        "deadline": f"{deadline:.2f}",
        "ends_at": datetime.fromtimestamp(deadline, UTC),
        "total": round(kind_of(table).timing.seconds_for(table, decision)),
        "left": max(deadline - (table.game.paused_at or table.now), 0),
        "paused_at": f"{table.game.paused_at:.2f}" if table.game.paused_at else "",
    }
