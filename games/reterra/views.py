from functools import cache

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from cards.buildings.selectors import categories
from cards.buildings.starter_buildings import LINEUPS, starter_cards
from cards.tiles.drawing import picture
from cards.tiles.selectors import tiles_in_play
from cards.tiles.starter_tiles import starter_tiles
from cards.toolkit.endpoints import NEVER, READ, WRITE, endpoint
from games.models import Status
from games.reterra import selectors, services
from games.reterra.automata.choosing import Level
from games.reterra.automata.matches import last_state
from games.reterra.pages import drawing, parts
from games.reterra.pages.review import review_page
from games.reterra.rules.box import Box
from games.reterra.rules.community import Community
from games.tables.access import viewer_of
from games.tables.codes import read_code
from games.tables.kinds import KINDS
from games.tables.views.rendering import table_or_404


@cache
def _sample_community() -> Community:
    box = Box.of(starter_tiles(), starter_cards(LINEUPS[0]))
    communities = last_state(box, [Level.SEASONED] * 2, "sample").communities
    return max(communities, key=lambda community: len(community.buildings))


@endpoint(READ)
def rules(request: HttpRequest) -> HttpResponse:
    sample, saved = _sample_community(), list(selectors.saved_choices(request).values_list("category", flat=True))
    context = {
        "kind": KINDS["reterra"],
        "sample": {"frame": drawing.Frame.around(sample), "picture": drawing.picture(sample)},
        "categories": [(category, parts.shown_cards(category.cards())) for category in categories(owned=saved)],
        "saved": saved,
    }
    return render(request, "reterra/rules.html", context)


@endpoint(READ)
def tiles(request: HttpRequest) -> HttpResponse:
    in_play = tiles_in_play().items()
    groups = [
        (title, [picture(number, tile) for number, tile in in_play if (tile.start, tile.source) == kind])
        for title, kind in (
            (_("Tuiles de départ"), (True, False)),
            (_("Sources d’énergie"), (False, True)),
            (_("Autres tuiles"), (False, False)),
        )
    ]
    return render(request, "reterra/tiles.html", {"groups": groups})


@endpoint(READ, cache=NEVER)
def review(request: HttpRequest, code: str) -> HttpResponse:
    table = table_or_404(read_code(code))
    if table.game.kind != "reterra" or table.game.status == Status.LOBBY or not viewer_of(request, table).seats:
        return redirect(table.game)
    wanted = request.GET.get("tour", "")[:4]
    context = review_page(table, int(wanted) if wanted.isdecimal() else 0)
    return render(request, "reterra/review.html", context | {"game": table.game})


@endpoint(WRITE)
def forget_choice(request: HttpRequest, category: int) -> HttpResponse:
    if services.forget_choice(among=selectors.saved_choices(request), category=category):
        messages.success(request, _("Ce choix de cartes est oublié."))
    return redirect("reterra:rules")
