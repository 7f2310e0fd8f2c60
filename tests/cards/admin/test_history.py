import copy
import os
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone
from django.utils.datastructures import MultiValueDict

from cards.boards.town import Town
from cards.buildings import services as buildings
from cards.buildings.forms import BuildingForm
from cards.buildings.models import Building, Category
from cards.decks import services
from cards.decks.picture_store import picture_path, store_picture, sweep_unused_pictures
from cards.history.authors import authored_by
from cards.history.recording import recording, release_deleted_pictures
from cards.history_admin.wording import Differences
from cards.models import Board, Card, Change, Proposal
from cards.tiles.models import LandTile
from cards.workshop.services import save_board
from tests.cards.admin.admin_pages import form_in, page_of
from tests.cards.decks.deck_helpers import contents, import_file, starter_deck, upload
from tests.cast import account

pytestmark = pytest.mark.django_db


def differences(thing):
    change = Change.objects.of(thing).first()
    return {str(each.label): (str(each.before), str(each.after)) for each in Differences([change]).of(change)}


def restore(client, card=None, address=None):
    form = form_in(client.get(address or page_of(card, "history")), "latest")
    return client.post(form.path, form.values, follow=True)


def test_every_way_of_changing_a_card_is_noted_with_its_author(editor, deck, tmp_path):
    card = deck.cards.get(family="Ferme")
    editor.post(card.get_absolute_url(), {"text": "Un", "is_active": "on"})
    editor.post(page_of(card), {"text": "Deux", "is_active": "on"})
    assert differences(card) == {"Texte": ("Un", "Deux")}
    editor.post(reverse("cards:bulk", args=[deck.pk]), {"action": "level:3", "cards": card.pk})
    assert differences(card) == {"Niveau": ("Facile", "Corsé")}
    files = {"files": upload("a.csv", f"id,texte\n{card.uid},Trois")}
    editor.post(editor.post(reverse("cards:import", args=[deck.pk]), files).url)
    (table := tmp_path / "a.csv").write_text(f"id,texte\n{card.uid},Quatre")
    for _twice in range(2):
        import_file("defi", table, "--name", deck.name)
    signatures = [change.signature for change in Change.objects.of(card)]
    assert signatures == ["Ligne de commande", "edith, par un import", "edith", "edith", "edith"]


def test_the_history_of_a_bulk_write_takes_no_query_for_each_card(deck):
    with CaptureQueriesContext(connection) as queries:
        services.write_cards(Card(deck=deck, text=f"Carte {number}") for number in range(300))
    assert (deck.changes.filter(action="created").count(), len(queries) < 25) == (300, True)


def test_a_failed_change_leaves_no_entry(deck):
    with pytest.raises(ZeroDivisionError), recording(deck.cards.all()):
        deck.cards.update(level=3)
        raise ZeroDivisionError
    assert not deck.changes.exists() and not deck.cards.filter(level=3).exists()


def test_a_card_goes_back_with_its_picture_which_the_sweep_spares(editor, client):
    old, new = (store_picture(f"<svg>{n}</svg>".encode(), "svg") for n in range(2))
    card = starter_deck("image").cards.create(picture=old, description="Avant")
    services.save_card(card=card, values={"picture": new, "description": "Après"})
    os.utime(picture_path(old.name), (0, 0))
    sweep_unused_pictures()
    assert [viewer.get(old.get_absolute_url()).status_code for viewer in (editor, client)] == [200, 404]
    assert old.get_absolute_url() in editor.get(page_of(card, "history")).text
    restore(editor, card)
    card.refresh_from_db()
    assert (card.picture, card.description, "avant" in card.search_text) == (old, "Avant", True)
    assert Change.objects.of(card).first().action == "restored"
    restore(editor, card)
    assert Card.objects.get(pk=card.pk).picture == new


def test_going_back_undoes_no_unseen_change_and_makes_no_twin(editor, deck):
    card = deck.cards.first()
    first = card.text
    services.save_card(card=card, values={"text": "Deux"})
    form = form_in(editor.get(page_of(card, "history")), "latest")
    services.save_card(card=card, values={"level": 3})
    assert "a changé entre-temps" in editor.post(form.path, form.values, follow=True).text
    deck.cards.create(text=first)
    assert "contient déjà cette carte" in editor.post(form.path, follow=True).text
    assert deck.cards.filter(text="Deux", level=3).exists()


def test_a_deleted_card_comes_back_once_with_its_history(editor, deck):
    card = services.save_card(card=deck.cards.order_by("pk").last(), values={"level": 3})
    before = contents(deck)
    editor.post(page_of(card, "delete"), {"post": "yes"})
    assert deck.cards.count() == 1
    form = form_in(editor.get(f"/admin/cards/change/{Change.objects.first().pk}/change/"), "latest")
    for _twice in range(2):
        editor.post(form.path, form.values)
    assert contents(deck) == before
    actions = Change.objects.of(deck.cards.get(uid=card.uid)).values_list("action", flat=True)
    assert list(actions) == ["restored", "deleted", "changed"]


@pytest.mark.parametrize(("listed", "days", "is_kept"), [(True, 29, True), (True, 31, False), (False, 0, False)])
def test_a_deleted_cards_picture_is_kept_for_a_month_unless_private(admin_client, listed, days, is_kept):
    picture = store_picture(b"<svg/>", "svg")
    card = services.create_deck(kind="image", name="Album", listed=listed).cards.create(picture=picture)
    services.delete_cards(cards=Card.objects.filter(pk=card.pk))
    Change.objects.update(at=timezone.now() - timedelta(days=days))
    os.utime(picture_path(picture.name), (0, 0))
    release_deleted_pictures()
    sweep_unused_pictures()
    answer = restore(admin_client, address=f"/admin/cards/change/{Change.objects.first().pk}/change/").text
    assert (picture_path(picture.name).exists(), "a été effacée" not in answer) == (is_kept, is_kept)


def test_boards_buildings_categories_and_tiles_say_what_changed(editor):
    board = Board.objects.get()
    layout = copy.deepcopy(board.layout)
    street, layout["streets"][0]["name"] = layout["streets"][0]["name"], "Rue Neuve"
    save_board(board=board, name=board.name, town=Town.from_json(layout), make_default=False)
    assert differences(board) == {"Rue": (street, "Rue Neuve")}

    building, category, tile = Building.objects.first(), Category.objects.last(), LandTile.objects.first()
    key, colour = category.picks.values_list("building__key", "colour").last()
    edits = {
        building: {"supply_2": 9},
        category: {"name": "Autre", "card_5": f"{key}:{'violet' if colour == 'orange' else 'orange'}"},
        tile: {"in_play": ""},
    }
    for thing, edit in edits.items():
        address = f"/admin/{thing._meta.app_label}/{thing._meta.model_name}/{thing.pk}/"
        editor.post(f"{address}change/", form_in(editor.get(f"{address}change/"), "started_from").values | edit)
        assert Change.objects.of(thing).get().signature == "edith"
        assert editor.get(f"{address}history/").text.count("<ins>") == len(edit)
    assert differences(building) == {"Exemplaires à 2 joueurs": (str(building.supply_2), "9")}
    assert differences(category).keys() == {"Nom", "Cartes"}
    category.delete()
    assert "Suppression" in editor.get("/admin/cards/change/", {"contenu": "category", "q": "AUTRE"}).text


def test_every_recorded_field_can_be_put_in_words(editor):
    for model in (Building, LandTile):
        one, other = model.objects.first(), model.objects.last()
        names = {"shape", "violet", "orange", "plots"} & {field.name for field in model._meta.fields}
        with recording(one):
            model.objects.filter(pk=one.pk).update(**{name: getattr(other, name) for name in names})
        assert differences(one)
    card = starter_deck("defi").cards.create(text="Une")
    values = {"constraints": starter_deck("defi").cards.exclude(constraints={}).first().constraints}
    services.save_card(card=card, values=values | {"effect": {"kind": "roll_again"}})
    assert differences(card)["Effet"] == ("(vide)", "Relancez le dé et avancez d’autant.")
    assert editor.get("/admin/cards/change/").status_code == 200


def test_private_content_is_noted_then_takes_its_history_with_it(editor):
    deck = services.create_deck(kind="defi", name="Secret", listed=False)
    card = services.save_card(card=Card(deck=deck), values={"text": "Secret"})
    category = buildings.save_category(name="Secret", cards=Category.objects.first().cards())
    typed = form_in(editor.get("/admin/buildings/building/add/"), "name").values
    form = BuildingForm(MultiValueDict(typed | {"name": ["Secret"], "shape": ["0-0", "0-1"]}))
    form.instance.listed = False
    building = form.save()
    services.save_card(card=card, values={"text": "Offerte"})
    services.send_cards(cards=deck.cards.all(), deck=starter_deck("defi"), move=True)
    assert Change.objects.filter(label="Secret").count() == 4
    for address in ("/admin/cards/change/", page_of(card, "history")):
        page = editor.get(address).text
        assert "un autre paquet" in page and "Secret" not in page
    for thing in (deck, category, building):
        thing.delete()
    assert [change.label for change in Change.objects.all()] == ["Offerte"]


def test_an_erased_account_leaves_its_changes_without_its_name(admin_client, deck):
    author = account("zoe")
    with authored_by(author):
        services.change_cards(cards=deck.cards.all(), level=3)
    Proposal.objects.create(author=author, kind="defi", text="Une idée")
    admin_client.post(f"/admin/accounts/user/{author.pk}/delete/", {"post": "yes"})
    assert not Proposal.objects.exists()
    assert [change.signature for change in deck.changes.all()] == ["Visiteur ou compte supprimé"] * 2
