import io
import os

import pytest
from django.contrib import admin
from django.contrib.auth.models import Group, Permission
from django.urls import reverse
from PIL import Image

from cards.decks.editions import freeze_edition
from cards.decks.picture_store import picture_path, store_picture, sweep_unused_pictures
from cards.decks.pictures.photos import clean_photo
from cards.decks.services import create_deck
from cards.models import Card
from cards.starter.editors import CONTENT_APPS
from tests.cards.decks.deck_helpers import organiser_of, starter_deck
from tests.cards.decks.sample_pictures import phone_photo
from tests.cast import signed_in


@pytest.fixture
def private_card(db):
    deck = create_deck(kind="image", name="Classe privée", listed=False)
    picture = store_picture(clean_photo(phone_photo(size=(1400, 700))).content, "jpg")
    return Card.objects.create(deck=deck, picture=picture, description="Du rouge")


@pytest.fixture
def owner(private_card):
    return signed_in(organiser_of(private_card.deck))


def answers(client, card):
    pages = [reverse(f"cards:{name}", args=[card.deck_id]) for name in ("deck", "deck_settings", "describe", "import")]
    pages += [reverse("cards:new_card", args=[card.deck_id]), reverse("cards:export", args=[card.deck_id, "json"])]
    return {client.get(url).status_code for url in [*pages, card.get_absolute_url()]}


def test_the_sites_decks_are_for_editors(editor, member, owner, client):
    card = starter_deck("image").cards.first()
    assert [answers(viewer, card) for viewer in (editor, member, owner, client)] == [{200}, {403}, {403}, {302}]


def test_a_private_deck_is_for_its_owners_and_the_sites_admins(private_card, owner, editor, member, admin_client):
    viewers = (owner, admin_client, editor, member)
    assert [answers(viewer, private_card) for viewer in viewers] == [{200}, {200}, {404}, {404}]
    assert "Mon club" in owner.get(private_card.deck.get_absolute_url()).text
    assert "Classe privée" not in editor.get(reverse("admin:cards_deck_changelist")).text


def test_an_owner_cannot_slip_cards_into_the_sites_decks(private_card, owner):
    action = {"action": f"copy:{starter_deck('image').pk}", "everything": "on"}
    owner.post(reverse("cards:bulk", args=[private_card.deck_id]), action)
    assert private_card.picture.cards.count() == 1


def test_a_permission_taken_from_the_group_is_enforced(editor):
    Group.objects.get(name="Éditeurs").permissions.remove(Permission.objects.get(codename="delete_card"))
    deck = starter_deck("defi")
    editor.post(reverse("cards:bulk", args=[deck.pk]), {"action": "delete", "everything": "on", "confirmed": ""})
    assert deck.cards.count() == 110


def test_editors_open_every_content_list_of_the_admin_and_no_other(editor):
    for model in admin.site._registry:
        url = reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist")
        expected = 200 if model._meta.app_label in CONTENT_APPS else 403
        assert editor.get(url, follow=True).status_code == expected, url


def test_a_private_picture_opens_to_players_only_once_a_table_uses_it(private_card, owner, editor, client):
    url = private_card.picture.get_absolute_url()
    assert [viewer.get(url).status_code for viewer in (owner, editor, client)] == [200, 404, 404]
    freeze_edition(decks={"image": [private_card.deck_id]})
    assert client.get(url)["Content-Security-Policy"] == "default-src 'none'; sandbox"


def test_a_thumbnail_is_small_and_as_private_as_its_picture(private_card, owner, client):
    url = reverse("cards:thumbnail", args=[private_card.picture.name])
    assert Image.open(io.BytesIO(owner.get(url).content)).size == (175, 350)
    assert client.get(url).status_code == 404


@pytest.mark.parametrize("played", [False, True])
def test_a_deleted_cards_picture_is_erased_unless_a_game_holds_it(private_card, played):
    path = picture_path(private_card.picture.name)
    if played:
        freeze_edition(decks={"image": [private_card.deck_id]})
    private_card.delete()
    sweep_unused_pictures()
    assert path.exists()
    os.utime(path, (0, 0))
    sweep_unused_pictures()
    assert path.exists() == played
