"""The forms that open a table, fill its lobby and change its options."""

import html
import re

import pytest
from django.test import Client

from cards.models import Card, Deck
from games.models import Game, Seat
from tests.games.players import ApiTable

pytestmark = pytest.mark.django_db


def key_in(page):
    return {"submission": re.search(r'name="submission" value="([^"]+)"', page)[1]}


def options_page(browser, table):
    """What the page would post if nothing were touched."""
    form = browser.get(f"/t/{table.code}/reglages/").context["options"]
    state = html.unescape(re.search(r'value="([^"]+)"', form.edit_state())[1])
    return {field.name: field.value() for field in form if field.value() is not None} | {"started_from": state}


@pytest.mark.parametrize(
    ("page", "action", "tables"),
    [("/nouvelle-table/demots/", "/nouvelle-table/demots/", 6), ("/de-mots/regle/", "/essai/demots/", 1)],
)
def test_a_form_sent_twice_opens_its_tables_once(client, page, action, tables):
    form = {"name": "La maîtresse", "pace": "live", "only_hosts": "on", "tables": 6}
    key, second_tap = key_in(client.get(page).text), Client()
    urls = {browser.post(action, form | key).url for browser in (client, second_tap)}
    assert (len(urls), Game.objects.count()) == (1, tables)
    assert second_tap.get("/mes-parties/").text.count('href="/t/') == tables
    client.post(action, form | key_in(client.get(page).text))
    assert Game.objects.count() == 2 * tables


def test_a_double_tap_adds_one_automaton():
    table = ApiTable(1, start=False)
    host = table.browser(0)
    for _automaton in range(2):
        key = key_in(table.page(host))
        for _tap in range(2):
            table.send(host, 0, {}, page="hote", act="add_automaton", **key)
    assert [seat.name for seat in Seat.objects.all()] == ["Zoé", "Azerty", "Buvard"]


def test_a_join_form_sent_again_with_another_name_is_questioned_and_not_dropped(client):
    table = ApiTable(1, start=False)
    url, form = f"/t/{table.code}/rejoindre/", key_in(table.page(client)) | {"held": 0}
    answers = [client.post(url, form | {"name": name}).status_code for name in ("Léanne", "Léanne", "Léa")]
    assert (answers, Seat.objects.count()) == ([302, 302, 409], 2)
    client.post(url, {"held": 0, "name": "Léa"})
    assert [seat.name for seat in Seat.objects.all()] == ["Zoé", "Léanne", "Léa"]


@pytest.mark.parametrize(
    ("game", "options"), [("demots", {"anonymous": True, "level": 1}), ("reterra", {"sides": "orange"})]
)
def test_the_host_changes_one_option_of_a_lobby_and_the_others_stay(game, options):
    table = ApiTable(game=game, start=False, **options)
    host, url, before = table.browser(0), f"/t/{table.code}/reglages/", Game.objects.get().options
    form = options_page(host, table) | {"live_seconds": 600}
    assert table.browser(1).post(url, form).status_code == 403
    assert host.post(url, form).status_code == 302
    assert Game.objects.get().options == before | {"decision_seconds": 600}
    table.post(f"games/{table.code}/start/", seat=0)
    assert "ne changent plus" in host.post(url, form | {"live_seconds": 30}, follow=True).text
    assert Game.objects.get().options["decision_seconds"] == 600


def test_options_changed_on_two_devices_are_merged_or_questioned():
    table = ApiTable(start=False)
    host, url = table.browser(0), f"/t/{table.code}/reglages/"
    form = options_page(host, table)
    changes = [{"live_hourglass": 60}, {"level": 1}, {"live_hourglass": 300}]
    assert [host.post(url, form | change).status_code for change in changes] == [302, 302, 400]
    assert [Game.objects.get().options[name] for name in ("hourglass", "level")] == [60, 1]


def test_a_private_deck_stays_chosen_under_a_host_who_could_not_pick_it():
    deck = Deck.objects.create(kind="defi", name="Du club", listed=True)
    Card.objects.create(deck=deck, text="Écrivez au club.")
    table = ApiTable(start=False, defi_decks=[deck.pk])
    Deck.objects.filter(pk=deck.pk).update(listed=False)
    host = table.browser(0)
    assert host.post(f"/t/{table.code}/reglages/", options_page(host, table) | {"level": 2}).status_code == 302
    assert Game.objects.get().options["decks"]["defi"] == [deck.pk]


def test_new_options_decide_how_those_who_share_a_device_write():
    table = ApiTable(1, start=False)
    host, url = table.browser(0), f"/t/{table.code}/reglages/"
    host.post(f"/t/{table.code}/rejoindre/", {"name": "Noé"})
    assert "impossible en vote anonyme" in host.post(url, {"pace": "live", "anonymous": "on"}).text
    assert not Game.objects.get().options["anonymous"]
    for pace, on_paper in (("async", 0), ("live", 2)):
        host.post(url, {"pace": pace})
        assert (Game.objects.get().pace, Seat.objects.filter(paper=True).count()) == (pace, on_paper)
