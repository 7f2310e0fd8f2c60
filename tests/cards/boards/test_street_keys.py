from importlib import import_module

import pytest
from django.apps import apps
from django.urls import reverse

from cards.boards.starter_town import STARTER_TOWN
from cards.decks.editions import edition, freeze_edition
from cards.decks.selectors import street_names, towns
from cards.decks.services import create_deck
from cards.models import Board
from cards.workshop.board_editor.draft import read_town, write_town
from cards.workshop.board_editor.edits import open_street
from tests.cards.workshop.test_printing import download, text_of

pytestmark = pytest.mark.django_db


def board_with(street, *, name, key=None):
    town, _square = open_street(STARTER_TOWN, "incipit-2", street)
    town = read_town(write_town(town).replace(town.streets[-1].key, key)) if key else town
    return Board.objects.create(name=name, layout=town.as_json()), town.streets[-1].key


def surprise(street, text="En route"):
    deck = create_deck(kind="surprise", name=text)
    return deck.cards.create(text=text, effect={"kind": "go_to_street", "street": street})


def test_streets_opened_on_two_boards_are_two_streets(admin_client):
    (_, lilas), (_, roses) = board_with("Rue des Lilas", name="A"), board_with("Rue des Roses", name="B")
    assert (street_names()[lilas], street_names()[roses]) == ("Rue des Lilas", "Rue des Roses")
    card = surprise(roses)
    for address in (card.deck.get_absolute_url(), card.get_absolute_url()):
        assert "cette rue\xa0: Rue des Roses" in admin_client.get(address).text
    assert "Rue des Roses (B)" in admin_client.get(card.get_absolute_url()).text


def test_printing_names_a_street_as_the_chosen_board_does(client, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    board, key = board_with("Lilas", name="A")
    deck = surprise(key).deck
    board.layout["streets"][1]["name"] = "Lavoir"
    board.save()
    deck.cards.create(text="Ailleurs", effect={"kind": "go_to_street", "street": "crime"})
    anywhere, there = text_of(download(client, deck)), text_of(download(client, deck, plateau=board.pk))
    assert [word in anywhere for word in ("Lilas", "Crime", "existe")] == [True, True, False]
    assert [word in there for word in ("Lilas", "Lavoir", "Crime")] == [True, True, False]
    assert download(client, deck, plateau="0").status_code == 404
    assert f'<option value="{board.pk}">A</option>' in client.get(reverse("workshop:print")).text


def test_the_upgrade_separates_streets_stored_under_one_key():
    for name, street in {"A": "Rue des Lilas", "B": "Rue des Roses", "C": "Rue des Lilas"}.items():
        board_with(street, name=name, key="rue-1")
    frozen = freeze_edition(decks={}, board=Board.objects.get(name="B").pk)
    cards = [surprise("rue-1"), surprise("rue-1", "Ça sent bon, rue des roses")]
    import_module("cards.migrations.0002_one_street_for_each_key").separate_streets(apps, None)

    starter, a, b, c = towns()
    assert (starter, a) == (STARTER_TOWN, c)
    assert a.streets[-1].key == "rue-1" != b.streets[-1].key
    assert b.entrance(b.streets[-1].key) == "case-1"
    for card in cards:
        card.refresh_from_db()
    assert [street_names()[card.effect["street"]] for card in cards] == ["Rue des Lilas", "Rue des Roses"]
    edition.cache_clear()
    assert edition(frozen).town.street["rue-1"].name == "Rue des Roses"
