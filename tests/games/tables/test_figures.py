import re
from importlib import import_module
from types import SimpleNamespace
from xml.etree import ElementTree

import pytest
from django.apps import apps
from django.db import connection

from games.models import Figure, Game, Seat
from games.tables import sprite
from games.tables.reactions import KINDS
from tests.games.players import ApiTable

pytestmark = pytest.mark.django_db


def figures(table):
    return [seat["figure"] for seat in table.state()["view"]["seats"]]


def test_the_sprite_holds_every_drawing_and_its_credit_and_is_kept(client):
    answer = client.get(sprite.address())
    drawn = {symbol.get("id") for symbol in ElementTree.fromstring(answer.content) if len(symbol)}
    assert drawn >= {*Figure.values, *KINDS}
    assert ("OpenMoji" in answer.text, "immutable" in answer["Cache-Control"]) == (True, True)


@pytest.mark.parametrize("game", ["demots", "reterra"])
def test_a_player_gets_the_figure_that_they_pick_unless_it_is_taken(client, game):
    table = ApiTable(1, game=game, start=False)
    offered = re.findall(r'name="figure" value="(\w+)"', client.get(f"/t/{table.code}/").text)
    assert offered == Figure.values[1:]
    client.post(f"/t/{table.code}/rejoindre/", {"name": "Eden", "figure": "dragon"})
    table.join("Emma", figure="dragon")
    table.join("Éli", figure="whale")
    table.join("Mamie", plays=False, figure="cat")
    assert table.join("Ève", figure="licorne").status_code == 400
    assert figures(table) == ["fox", "dragon", "owl", "whale", ""]
    table.post(f"games/{table.code}/start/", seat=0)
    assert all(f"#{figure}" in table.page(client) for figure in figures(table)[:4])


def test_the_host_picks_one_and_keeps_it_for_the_rematch(client):
    client.post("/nouvelle-table/demots/", {"name": "Zoé", "pace": "live", "figure": "octopus"})
    code = Game.objects.get().code
    for act in ("add_automaton", "add_automaton", "start", "end"):
        client.post(f"/t/{code}/hote/", {"act": act})
    client.post(f"/t/{code}/revanche/")
    assert list(Seat.objects.values_list("figure", flat=True)) == ["octopus", "fox", "owl"] * 2


def test_stored_players_each_get_a_figure_of_their_own():
    table = ApiTable(8)
    Seat.objects.update(figure="")
    migration = import_module("games.migrations.0005_figures_and_reactions")
    migration.give_figures(apps, SimpleNamespace(connection=connection))
    assert len(set(figures(table)) & set(Figure.values)) == 8
