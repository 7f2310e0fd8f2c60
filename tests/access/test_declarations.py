"""The guards know only what a view declares, so none that writes may stay silent."""

from typing import get_args

from django.urls import resolve

from cards.toolkit.declarations import UNDECLARED, Limit, declaration_of
from config.guards.intake import size_limit
from config.guards.limits import DEFAULT_RATES
from tests.access.table import LINES

# Views that create and that no rate limit counts, and what bounds them.
NEED_NO_LIMIT = {
    "games:restore_seat": "it needs the link of a seat",
    "cards:review": "each answers a proposal, which was counted",
    "clubs:confirm_import": "each follows a preview, which was counted",
    "clubs:redraw": "it replaces the tables of one night",
    "games:host": "a table has few seats",
    "games:turn": "a table has few seats",
    "scoring:settings": "a sheet has few columns",
}


def writing_routes(walker):
    routes = [resolve(walker.filled(line.address).partition("?")[0]) for line in LINES if line.writers]
    return [route for route in routes if not route.route.startswith("admin/")]


def test_every_view_that_writes_is_declared(walker):
    routes = writing_routes(walker)
    assert {route.view_name for route in routes if declaration_of(route.func) is UNDECLARED} == set()
    assert len(routes) > 60


def test_every_view_that_creates_has_a_rate_limit_or_needs_none(walker):
    declarations = {route.view_name: declaration_of(route.func) for route in writing_routes(walker)}
    assert {name for name, each in declarations.items() if each.creates and not each.limit} == NEED_NO_LIMIT.keys()


def test_views_can_name_every_limit_and_no_other():
    assert set(get_args(Limit)) - {""} == DEFAULT_RATES.keys() - {"codes"}


def test_only_a_view_that_declares_it_takes_a_bigger_upload():
    paths = ["/cartes/paquets/1/importer/", "/cartes/paquets/1/ajouter/", "/nulle-part/", "/api/v1/score/"]
    assert [size_limit(path, "multipart/form-data") / 2**20 for path in paths] == [320, 40, 40, 1]
    assert size_limit(paths[0], "application/x-www-form-urlencoded") == 2.5 * 2**20
