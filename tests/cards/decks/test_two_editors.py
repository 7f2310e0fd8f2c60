"""Two people on one form, and one form sent twice."""

import pytest
from django.urls import reverse

from cards.boards.checking import flaws_of
from cards.boards.starter_town import STARTER_TOWN
from cards.boards.town import Town
from cards.buildings.models import Building, Category
from cards.models import Board, Card, Deck, Proposal
from cards.tiles.models import LandTile
from tests.cards.buildings.test_building_admin import SPORTS_GROUND, category_fields
from tests.cards.decks.deck_helpers import starter_deck, upload
from tests.cards.decks.sample_pictures import phone_photo
from tests.cards.decks.tabs import Tab, two_tabs

pytestmark = pytest.mark.django_db


def fresh(row):
    return type(row).objects.get(pk=row.pk)


def change_page(row):
    return reverse(f"admin:{row._meta.app_label}_{row._meta.model_name}_change", args=[row.pk])


def test_descriptions_keep_a_colleagues_and_ask_about_the_same_picture(admin_client):
    deck = starter_deck("image")
    first, second, third = cards = list(deck.cards.order_by("pk")[:3])
    deck.cards.filter(pk__in=[card.pk for card in cards]).update(description="")
    anne, bob = two_tabs(admin_client, reverse("cards:describe", args=[deck.pk]), "cards")
    anne.send(**{f"{first.pk}-description": "Un chat", f"{second.pk}-description": "Un pont"})
    page = bob.send(**{f"{second.pk}-description": "Un viaduc", f"{third.pk}-description": "Un phare"}).text
    assert ("Un pont" in page, len(bob.choices), fresh(third).description) == (True, 1, "")
    bob.keep("mine")
    assert [fresh(card).description for card in cards] == ["Un chat", "Un viaduc", "Un phare"]


def test_the_description_of_a_deleted_picture_is_given_back(admin_client):
    card = starter_deck("image").cards.first()
    Card.objects.filter(pk=card.pk).update(description="")
    tab = Tab(admin_client, reverse("cards:describe", args=[card.deck_id]), "cards")
    Card.objects.filter(pk=card.pk).delete()
    page = admin_client.get(tab.send(**{f"{card.pk}-description": "Un chat très roux"}).url).text
    assert ("Un chat très roux" in page, "Descriptions enregistrées" in page) == (True, False)


def test_a_card_keeps_both_edits(admin_client):
    card = starter_deck("surprise").cards.filter(effect__kind="forward").first()
    anne, bob = two_tabs(admin_client, card.get_absolute_url(), "text")
    anne.send(effect="rue", street="songes", is_active=[])
    assert bob.send(text="Autre texte").status_code == 302
    card = fresh(card)
    assert (card.text, card.effect["street"], card.is_active) == ("Autre texte", "songes", False)


@pytest.mark.parametrize("side", ["mine", "theirs"])
def test_a_picture_replaced_twice_is_asked_about(admin_client, side):
    card = starter_deck("image").cards.first()
    anne, bob = two_tabs(admin_client, card.get_absolute_url(), "credit")
    anne.send(picture=upload("a.jpg", phone_photo(colour="red")))
    annes = fresh(card).picture
    assert annes.get_absolute_url() in bob.send(picture=upload("b.jpg", phone_photo(colour="green"))).text
    assert fresh(card).picture == annes
    assert bob.keep(side).status_code == 302
    assert (fresh(card).picture == annes, fresh(card).picture == card.picture) == (side == "theirs", False)


@pytest.mark.parametrize("route", ["cards:deck_settings", "admin:cards_deck_change"])
def test_a_deck_renamed_twice_is_asked_about(admin_client, route):
    deck = starter_deck("defi")
    anne, bob = two_tabs(admin_client, reverse(route, args=[deck.pk]), "name")
    anne.send(name="Anne")
    bob.send(name="Bob")
    assert fresh(deck).name == "Anne"
    bob.keep("mine")
    assert fresh(deck).name == "Bob"


def test_every_building_keeps_a_colleagues_side_and_shape(admin_client):
    Category.objects.all().delete()
    for building in Building.objects.all():
        bob = Tab(admin_client, change_page(building), "name")
        admin_client.post(change_page(building), SPORTS_GROUND | {"name": building.name})
        annes = fresh(building).design()
        assert bob.send(name=f"{building.name} bis").status_code == 302
        design = fresh(building).design()
        assert (design.shape, design.violet, design.orange) == (annes.shape, annes.violet, annes.orange)
        assert design.name == f"{building.name} bis"


def test_a_side_changed_twice_is_shown_in_words(admin_client):
    building = Building.objects.first()
    anne, bob = two_tabs(admin_client, change_page(building), "name")
    anne.send(**{"violet-points": 41})
    assert '<span class="clash-value">41 points' in bob.send(**{"violet-points": 42}).text
    bob.keep("theirs")
    assert fresh(building).violet["rule"]["points"] == 41


def test_a_category_and_a_tile_keep_both_edits(admin_client):
    category, tile = Category.objects.first(), LandTile.objects.get(number=20)
    anne, bob = two_tabs(admin_client, change_page(category), "name")
    anne.send(card_5=f"{category.cards()[4].key}:orange")
    bob.send(name="Autre")
    assert (fresh(category).name, fresh(category).cards()[4].colour) == ("Autre", "orange")
    anne, bob = two_tabs(admin_client, change_page(tile), "top_left")
    anne.send(top_left="E*b")
    bob.send(in_play=[])
    assert (fresh(tile).plots[:3], fresh(tile).in_play) == ("E*b", False)


def test_saving_as_new_keeps_the_fields_left_alone(admin_client):
    category = Category.objects.last()
    tab = Tab(admin_client, change_page(category), "name")
    assert [tab.send(name="Copie", _saveasnew="").status_code for _ in range(2)] == [302, 302]
    assert Category.objects.get(name="Copie").cards() == category.cards()


@pytest.fixture
def boards(admin_client):
    return two_tabs(admin_client, change_page(Board.objects.get()), "draft")


def stored_town():
    return Town.from_json(Board.objects.get().layout)


def test_a_board_keeps_both_peoples_names_and_squares(boards):
    for tab, square, street in zip(boards, ("crime-2", "songes-2"), ("crime", "songes"), strict=True):
        tab.send(show=f"square:{square}")
        tab.send(action="insert", **{f"name-{street}": f"Rue {street}"})
    assert [tab.send(_save="").status_code for tab in (*boards, boards[1])] == [302] * 3
    town = stored_town()
    assert (town.street["crime"].name, town.street["songes"].name) == ("Rue crime", "Rue songes")
    assert (len(town.squares), flaws_of(town.as_json())) == (len(STARTER_TOWN.squares) + 2, [])
    for street in ("crime", "songes"):
        assert [square.id for square in town.squares if square.street == street][3] == f"{street}-3"


@pytest.mark.parametrize(("side", "name"), [("mine", "Rue de Bob"), ("theirs", "Rue d’Anne")])
def test_a_street_renamed_twice_is_asked_about(boards, side, name):
    anne, bob = boards
    anne.send(_save="", **{"name-crime": "Rue d’Anne"})
    assert "Rue d’Anne" in bob.send(_save="", name="Mon village", **{"name-crime": "Rue de Bob"}).text
    assert Board.objects.get().name == "Plumeville"
    bob.keep(side, _save="")
    assert (Board.objects.get().name, stored_town().street["crime"].name) == ("Mon village", name)


def test_two_sound_edits_that_break_the_board_together_stay_a_draft(boards):
    for tab, square in zip(boards, ("crime-2", "paradis-2"), strict=True):
        tab.send(show=f"square:{square}")
    anne, bob = boards
    anne.send(_save="", **{"exit-2": "paradis-1"})
    assert "tournent en rond" in bob.send(_save="", **{"exit-2": "crime-1"}).text
    assert stored_town().square["paradis-2"].next == ("paradis-3",)
    bob.send(show="square:crime-2")
    assert bob.send(_save="", **{"exit-2": ""}).status_code == 302
    assert stored_town().square["crime-2"].next == ("crime-3",)


def test_a_form_sent_twice_makes_one_thing(admin_client):
    corners = dict.fromkeys(("top_left", "top_right", "bottom_left", "bottom_right"), "F")
    cases = [
        (Board, reverse("admin:cards_board_add"), {"_save": ""}),
        (Deck, reverse("admin:cards_deck_add"), {"name": "Noël", "kind": "defi"}),
        (Card, reverse("cards:new_card", args=[starter_deck("defi").pk]), {"text": "Un"}),
        (Card, reverse("admin:cards_deficard_add"), {"text": "Deux"}),
        (Proposal, reverse("cards:propose"), {"text": "Trois"}),
        (Building, reverse("admin:buildings_building_add"), SPORTS_GROUND),
        (Category, reverse("admin:buildings_category_add"), category_fields(Category.objects.first().cards())),
        (LandTile, reverse("admin:tiles_landtile_add"), corners),
    ]
    for model, address, typed in cases:
        tab, count = Tab(admin_client, address, "submission"), model.objects.count()
        assert [tab.send(**typed).status_code for _ in range(2)] == [302, 302], address
        assert model.objects.count() == count + 1, address
    review = Tab(admin_client, reverse("cards:review", args=[Proposal.objects.get().pk]), "submission")
    assert [review.send().status_code for _ in range(2)] == [302, 302]
