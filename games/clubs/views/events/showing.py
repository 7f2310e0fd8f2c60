"""Reading: the calendar, an event, its screen and its prints."""

import time
from typing import Any, NamedTuple

from django.http import HttpResponse
from django.shortcuts import render

from cards.toolkit import news
from cards.toolkit.endpoints import NEVER, READ, endpoint
from cards.toolkit.pagination import page_of
from games.clubs.access import Level, Visit, one_of
from games.clubs.models import Event, Way
from games.clubs.selectors.events import Progress, RoundState, TableState, not_past
from games.clubs.selectors.fixtures import closing_day
from games.clubs.services.events import results, seating
from games.clubs.views.events.gates import AUDIENCE, PARTICIPANTS, ROOM
from games.clubs.views.gates import PLAYERS, PlayersGate
from games.tables.kinds import GameKind

PAGE = 20


class Card(NamedTuple):
    """A table, with what this visitor can do there."""

    table: Any
    state: TableState
    is_mine: bool
    decides: bool
    online: list[GameKind]
    takes_a_sheet: bool

    @property
    def acts(self) -> bool:
        return self.decides or self.is_mine

    @property
    def way(self) -> str:
        """The event's, where this table allows it."""
        wanted = self.state.event.way
        is_possible = self.takes_a_sheet if wanted == Way.SHEET else bool(self.online)
        return wanted if is_possible else Way.REAL


@endpoint(READ, PlayersGate(Level.READER))
def calendar(visit: Visit) -> HttpResponse:
    events = visit.events().select_related("title", "club")
    coming = not_past(events)
    past = events.exclude(pk__in=[event.pk for event in coming]).order_by("-day", "-pk")
    return visit.render("events/calendar", coming=coming, page=page_of(visit.request, past, PAGE))


@endpoint(READ, AUDIENCE)
def event(visit: Visit, event: Event) -> HttpResponse:
    progress = Progress(event)
    if not visit.takes_part:
        shows_names = visit.club.is_public and not event.is_night and progress.is_over
        ranked = [row for row in progress.standings if row.standing.took_part] if shows_names else []
        context = {"event": event, "progress": progress, "ranked": ranked, "club": visit.club}
        return render(visit.request, "clubs/events/poster.html", context)
    asked = visit.request.GET.get("tour")
    return _nothing_new(visit) or _page(visit, progress, _round_called(progress, asked))


@endpoint(READ, PLAYERS)
def night(visit: Visit, pk: int) -> HttpResponse:
    drawn = one_of(visit.club.nights.select_related("event__club"), pk)
    progress = Progress(drawn.event)
    return _nothing_new(visit) or _page(visit, progress, _round_called(progress, str(drawn.number)))


@endpoint(READ, ROOM, cache=NEVER)
def screen(visit: Visit, event: Event) -> HttpResponse:
    if answer := _nothing_new(visit):
        return answer
    progress = Progress(event)
    return _live(visit, "screen", event=event, progress=progress, shown=progress.current)


@endpoint(READ, PARTICIPANTS)
def prints(visit: Visit, event: Event) -> HttpResponse:
    progress = Progress(event)
    shown = _round_called(progress, visit.request.GET.get("tour"))
    seats = [(player, state.table.number) for state in shown.tables for player in state.playing] if shown else []
    everyone = sorted([*seats, *((player, 0) for player in (shown.byes if shown else ()))], key=lambda s: s[0].key)
    return visit.render("events/prints", event=event, shown=shown, seats=everyone)


def _round_called(progress: Progress, number: str | None) -> RoundState | None:
    return next((each for each in progress.rounds if str(each.round.number) == number), progress.current)


def _page(visit: Visit, progress: Progress, shown: RoundState | None) -> HttpResponse:
    me, event = visit.me, progress.event
    cards = [
        Card(
            table=state.table,
            state=state,
            is_mine=me in state.playing,
            decides=visit.decides(event, state.play),
            online=results.online_kinds(state),
            takes_a_sheet=results.takes_a_sheet(state),
        )
        for state in (shown.tables if shown else ())
    ]
    runs = visit.may_run(event)
    return _live(
        visit,
        "event",
        event=event,
        progress=progress,
        shown=shown,
        rows=cards if runs else sorted(cards, key=lambda card: not card.is_mine),
        runs=runs,
        closing_day=shown and closing_day(shown.round, event),
        is_latest=shown is progress.current,
        is_entered=me in progress.expected,
        would_forfeit=progress.forfeited_by_leaving(me),
        could_form_a_table=seating.could_form_a_table(progress),
        screen_path=f"{event.url('event_screen')}?cle={event.screen_key}",
    )


def _nothing_new(visit: Visit) -> HttpResponse | None:
    if visit.request.GET.get("r") != str(visit.club.revision):
        return None
    news.wait_for(visit.request, [visit.club.topic])
    return HttpResponse(status=204)


def _live(visit: Visit, page: str, **context: Any) -> HttpResponse:
    """A poll gets only the part that changes. The club's revision was read first, so no change is missed."""
    request = visit.request
    query = request.GET.copy()
    query.pop("wait", None)
    query["r"] = str(visit.club.revision)
    context |= {"club": visit.club, "visit": visit, "poll_url": f"{request.path}?{query.urlencode()}"}
    part = "#live" if request.htmx else ""  # type: ignore[attr-defined]
    return render(request, f"clubs/events/{page}.html{part}", context | {"now": time.time()})
