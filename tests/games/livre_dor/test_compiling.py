"""Choosing and ordering a recueil's texts, alone or with someone else."""

import datetime

import pytest

from games.livre_dor.models import Recueil
from tests.games.livre_dor.people import form_fields, make_recueil, url
from tests.games.livre_dor.samples import DAY, write_entry


@pytest.fixture
def entries():
    return [write_entry(body, written_on=DAY + datetime.timedelta(days)) for days, body in enumerate("abcd")]


def order(recueil):
    return "".join(leaf.entry.body for leaf in recueil.leaves.all())


def test_ticked_texts_are_the_choice_whichever_button_sends_them(client, entries):
    client.post(url("recueils"), {"title": "Florilège", "readers": "public"})
    recueil = Recueil.objects.get()
    assert "Cochez au moins un texte" in client.post(url("pick", recueil.key)).text
    client.post(url("pick", recueil.key), {"all": "yes", "entry": [entries[1].pk, entries[3].pk]})
    assert order(recueil) == "bd"


def test_a_stale_list_adds_its_own_move_to_anothers_and_sorts_nothing(client, entries):
    recueil = make_recueil(client)
    address, (a, _b, _c, d) = recueil.get_absolute_url(), (leaf.pk for leaf in recueil.leaves.all())
    stale = form_fields(client.get(address), "order")
    client.post(address, stale | {f"place-{d}": 1})
    assert "avait changé entre-temps" in client.post(address, stale | {"down": a}, follow=True).text
    assert order(recueil) == "dbac"
    client.post(address, stale | {"sort": "date"})
    assert order(recueil) == "dbac"


def test_sorting_asks_first_only_when_it_would_lose_an_order(client, entries):
    recueil = make_recueil(client)
    address = recueil.get_absolute_url()
    assert "Remplacer l’ordre" not in client.get(address).text
    assert "Remplacer l’ordre" in client.post(address, {"down": recueil.leaves.first().pk}, follow=True).text


def test_characters_that_would_print_as_boxes_are_named_beside_each_download(sitting):
    sitting.consent(title="月")
    sitting.api.play_until("finished")
    for address in (make_recueil(sitting.author).get_absolute_url(), url("notebook"), sitting.game.get_absolute_url()):
        assert "<bdi>月</bdi>" in sitting.author.get(address).text, address


def test_without_javascript_a_page_asks_before_an_order_or_a_recueil_is_lost(client, entries):
    recueil = make_recueil(client)
    address = recueil.get_absolute_url()
    page = client.post(address, {"down": recueil.leaves.first().pk}, follow=True)
    asked = client.post(address, form_fields(page, "ask") | {"sort": "date"})
    assert order(recueil) == "bacd"
    client.post(address, form_fields(asked, "sort"))
    assert order(recueil) == "abcd"
    deletion = form_fields(client.get(url("edit_recueil", recueil.key)), "ask")
    assert "son avant-propos" in client.post(url("delete_recueil", recueil.key), deletion).text
    assert Recueil.objects.exists()
