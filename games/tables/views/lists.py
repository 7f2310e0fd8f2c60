from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from cards.toolkit import news
from cards.toolkit.endpoints import NEVER, READ, endpoint
from cards.toolkit.pagination import page_of
from games.models import Status
from games.tables import links, selectors
from games.tables.forms import MOST_TABLES_AT_ONCE
from games.tables.journal import Journal
from games.tables.kinds import KINDS
from games.tables.services.settling import current_table

FINISHED_PER_PAGE = 20
HOSTED_PER_PAGE = 40


@endpoint(READ, cache=NEVER)
def my_games(request: HttpRequest) -> HttpResponse:
    mark = selectors.news_mark(request, with_time_left=True)
    if unchanged := _unchanged(request, mark):
        return unchanged
    finished = selectors.games_of(request).filter(status=Status.FINISHED)
    page = page_of(request, finished, FINISHED_PER_PAGE)
    tables = selectors.open_tables(request)
    context = {
        "my_turn": [table for table in tables if table.awaited or table.is_away],
        "ongoing": [table for table in tables if not (table.awaited or table.is_away)],
        "finished": selectors.summarise(request, page.object_list),  # type: ignore[arg-type]
        "page": page,
        "mark": mark.digest,
        "kinds": KINDS.values(),
        "hosts_tables": bool(selectors.hosted_codes(request, 1)),
    }
    return render(request, "games/mine.html#regions" if "r" in request.GET else "games/mine.html", context)


@endpoint(READ, cache=NEVER)
def hosted_tables(request: HttpRequest) -> HttpResponse:
    """A teacher's tables on one page. It shows no more than their shared screens do."""
    mark = selectors.news_mark(request)
    if unchanged := _unchanged(request, mark):
        return unchanged
    newest_first = selectors.hosted_codes(request, MOST_TABLES_AT_ONCE + 2)[::-1]
    page = page_of(request, newest_first, HOSTED_PER_PAGE)
    tables = [current_table(code).for_screen() for code in reversed(page)]
    overviews = [
        {
            "table": table,
            "game": table.game,
            "waiting": table.seen_waiting,
            "latest": Journal(table).lines[:2],
            "screen_path": links.screen_path(table.game),
        }
        for table in tables
    ]
    template = "games/hosted.html#regions" if "r" in request.GET else "games/hosted.html"
    return render(request, template, {"overviews": overviews, "mark": mark.digest, "page": page})


def _unchanged(request: HttpRequest, mark: selectors.NewsMark) -> HttpResponse | None:
    if request.GET.get("r") != mark.digest:
        return None
    news.wait_for(request, mark.topics)
    return HttpResponse(status=204)
