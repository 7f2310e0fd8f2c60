"""A game that the site knows only through its module and its template."""

import html
import re
import runpy
import time
from pathlib import Path

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.urls import reverse

from games.clubs.services.clubs import found_club
from games.clubs.services.titles import edit_title
from games.tables.kinds import KINDS, register
from games.tables.services.settling import current_table
from games.tables.table import Table
from tests.cast import account, signed_in
from tests.games.clubs import online
from tests.games.clubs.cast import Inputs, record
from tests.games.players import ApiTable

pytestmark = pytest.mark.django_db


@pytest.fixture
def club():
    return found_club(name="Les Dés Fêlés", founder=account("odile"))


@pytest.fixture(autouse=True)
def _installed(club, settings):
    """After the club, like a game that comes with an upgrade."""
    [engine] = settings.TEMPLATES
    settings.TEMPLATES = [engine | {"DIRS": [*engine["DIRS"], Path(__file__).parent / "templates"]}]
    runpy.run_module("tests.games.tables.matches")
    yield
    del KINDS["matches"], Table.kinds["matches"]


def play_for(club):
    """One match at a time, so Zoé takes the seventh."""
    host = online.open_table(club, "matches", "Zoé", "Noé")
    online.use(host, "start")
    return online.finish(host.game.code)


def test_it_is_offered_on_the_home_page_and_played_in_pages_against_automata(client, time_machine):
    home = client.get("/").text
    assert "Les Allumettes" in home
    assert 'action="/essai/matches/"' in home
    address = client.post("/essai/matches/").url
    for _turn in range(20):
        page = client.get(address).text
        form = re.search(r'<form method="post" action="([^"]+/jouer/)".*?name="move" value="([^"]+)"', page, re.DOTALL)
        if form:
            client.post(form[1], Inputs(form[0]).values | {"move": html.unescape(form[2])})
        time_machine.move_to(time.time() + 2)
    table = current_table(address.split("/")[2])
    assert "Allumettes : 0" in page
    assert sorted(seat.rank for seat in table.seats) == [1, 2, 2]
    assert table.game.log.filter(by="player", seat_number=0).exists()


def test_its_table_is_opened_and_shown_in_the_lobby(client):
    assert client.get("/nouvelle-table/matches/").status_code == 200
    lobby = client.post("/nouvelle-table/matches/", {"name": "Zoé", "pace": "live"}, follow=True)
    assert "1 / 4" in lobby.text
    assert "Les Allumettes" in client.get("/mes-parties/").text


def test_it_is_played_through_the_api():
    table = ApiTable(2, game="matches")
    assert (table.state(0)["phase"], table.state(1)["moves"]) == ("take", [])
    assert table.move(0, {"type": "take", "count": 3}).json()["errors"][0]["code"] == "illegal"
    assert table.move(0, {"type": "take", "count": 2}).json()["view"]["left"] == 5
    assert table.play_until("finished")["winners"] == ["Noé"]


def test_the_table_plays_for_whoever_does_not_answer_and_its_host_can_stop_it(time_machine):
    table = ApiTable(2, game="matches")
    time_machine.move_to(time.time() + 95)
    assert table.state(1)["view"]["left"] == 6
    table.host("end")
    assert (table.state()["status"], table.state()["winners"]) == ("finished", [])


def test_it_counts_in_the_standings_of_an_older_club(club):
    play_for(club)
    play_for(club)
    title = club.titles.get(kind="matches")
    assert (title.name, title.plays.count()) == ("Les Allumettes", 2)
    page = signed_in(club.members.get().user).get(reverse("clubs:standings", args=[club.slug]))
    assert [(row.name, row.wins) for row in page.context["rows"]] == [("Zoé", 2), ("Noé", 0)]
    assert "Les Allumettes" in page.text


def test_a_club_that_played_it_on_paper_keeps_one_title(club):
    on_paper = record(club, "Zoé > Noé", game="les allumettes").title
    play_for(club)
    assert (club.titles.get(kind="matches"), on_paper.plays.count()) == (on_paper, 2)


def test_it_never_takes_over_the_title_of_another_game_of_the_site(club):
    edit_title(title=club.titles.get(kind="demots"), name="Les Allumettes", lowest_wins=False)
    play_for(club)
    assert club.titles.get(kind="matches").name == "Les Allumettes (matches)"
    assert not club.titles.get(kind="demots").plays.exists()


def test_a_key_too_long_to_store_is_refused():
    kind = type(KINDS["matches"])()
    kind.key = "jeu-des-allumettes"
    with pytest.raises(ImproperlyConfigured, match="12 characters"):
        register(kind)
