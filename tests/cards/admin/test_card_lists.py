import pytest
from django.contrib import admin
from django.contrib.auth.models import Permission
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from cards.decks import services
from cards.decks.picture_store import store_picture
from cards.models import Card, Change, Proposal
from tests.cards.admin.admin_pages import DEFIS, act, form_in, listed, page_of
from tests.cards.decks.deck_helpers import starter_deck
from tests.cast import account, signed_in

PROPOSALS = "/admin/cards/proposal/"


def test_cards_are_found_without_accents_and_by_each_filter(editor, deck):
    zebu, yack = deck.cards.order_by("pk")
    assert listed(editor, q="ELOGE zebu") == [zebu]
    assert listed(editor, paquet=deck.pk) == [yack, zebu]
    assert listed(editor, paquet=deck.pk, tri="alphabet", page=1) == [zebu, yack]
    for query in ({"niveau": 2}, {"famille": "Fêtes"}, {"etat": "de-cote"}):
        assert listed(editor, paquet=deck.pk, **query) == [yack]
    assert listed(editor, paquet="²") == []
    assert listed(editor, page=2) == listed(editor, p=2) != listed(editor)
    assert {card.effect["kind"] for card in listed(editor, "/admin/cards/surprisecard/", effet="shield")} == {"shield"}


@pytest.mark.parametrize("path", [DEFIS, PROPOSALS, "/admin/cards/change/"])
def test_a_whole_list_does_not_pass_for_a_search_result(editor, path):
    assert "Tout afficher" not in editor.get(path).text


def test_the_tools_are_those_of_the_chosen_deck(editor, deck):
    for query, expected in (({}, starter_deck("defi")), ({"paquet": deck.pk}, deck)):
        page = editor.get(DEFIS, query).text
        for route, *more in (["cards:import"], ["cards:export", "xlsx"], ["workshop:deck_pdf"]):
            assert reverse(route, args=[expected.pk, *more]) in page
    added = editor.post(f"{DEFIS}add/?_changelist_filters=paquet%3D{deck.pk}", {"text": "Une de plus"})
    assert added.url == f"{DEFIS}?paquet={deck.pk}"
    assert deck.cards.filter(text="Une de plus").exists()


@pytest.mark.parametrize("model", ["imagecard", "deficard", "surprisecard", "proposal", "change", "deck"])
def test_a_list_takes_as_many_queries_however_long(editor, model):
    def grow(numbers):
        for number in numbers:
            author, picture = account(f"auteur{number}"), store_picture(f"<svg>{number}</svg>".encode(), "svg")
            Proposal.objects.create(author=author, kind="image", picture=picture)
            for kind in ("image", "defi", "surprise"):
                deck = services.create_deck(kind=kind, name=f"Paquet {number}")
                card = deck.cards.create(text=f"Carte {number}", family=f"Famille {number}")
                services.save_card(card=card, values={"picture": picture, "effect": {"kind": "shield"}})
        with CaptureQueriesContext(connection) as queries:
            assert editor.get(f"/admin/cards/{model}/").status_code == 200
        return len(queries)

    Card.objects.all().delete()
    assert grow([0]) == grow(range(1, 5))


def test_a_private_deck_is_nowhere_for_an_editor(editor, admin_client):
    deck = services.create_deck(kind="defi", name="Secret", listed=False)
    card = services.save_card(card=Card(deck=deck), values={"text": "Secret", "family": "Secret"})
    for address in (DEFIS, f"{DEFIS}?paquet={deck.pk}", f"{DEFIS}add/", "/admin/cards/change/"):
        assert "Secret" not in editor.get(address).text
        assert "Secret" in admin_client.get(address).text
    for name in ("change", "history", "delete"):
        assert editor.get(page_of(card, name)).status_code == 404
    act(editor, "level:3", [card])
    row = {"form-TOTAL_FORMS": 1, "form-INITIAL_FORMS": 1, "form-0-id": card.pk, "form-0-level": 3, "_save": ""}
    assert "Secret" not in editor.post(DEFIS, row, follow=True).text
    assert deck.cards.get().level == 1


def test_editing_in_the_list_keeps_a_colleagues_change(editor, deck):
    address, (zebu, yack) = f"{DEFIS}?paquet={deck.pk}", deck.cards.order_by("pk")
    form = form_in(editor.get(address), "form-0-id").values | {"_save": ""}
    services.change_cards(cards=deck.cards.all(), level=3)
    assert editor.post(address, form | {"form-1-family": " Étable "}).status_code == 302
    assert list(deck.cards.order_by("pk").values_list("family", "level")) == [("Étable", 3), ("Fêtes", 3)]
    assert listed(editor, q="etable zebu") == [zebu]
    assert [Change.objects.of(card).count() for card in (zebu, yack)] == [2, 1]


def test_the_same_cell_changed_twice_is_asked_about_on_its_own_row(editor, deck):
    address, (zebu, yack) = f"{DEFIS}?paquet={deck.pk}", deck.cards.order_by("pk")
    form = form_in(editor.get(address), "form-0-id").values | {"_save": "", "form-0-family": "Hiver"}
    services.save_card(card=yack, values={"family": "Décembre"})
    deck.cards.create(text="Une nouvelle venue")
    asked = editor.post(address, form)
    assert (asked.status_code, asked.context["cl"].result_list) == (400, [yack, zebu])
    assert "Décembre" in asked.text and deck.cards.get(pk=yack.pk).family == "Décembre"
    again = form_in(asked, "form-0-id")
    [choice] = [name for name in again.names if name.startswith("keep-")]
    editor.post(address, again.values | {choice: "mine", "_save": ""})
    assert deck.cards.get(pk=yack.pk).family == "Hiver"


def test_a_row_deleted_meanwhile_is_given_back_and_the_others_are_saved(editor, deck):
    address, (_zebu, yack) = f"{DEFIS}?paquet={deck.pk}", deck.cards.order_by("pk")
    form = form_in(editor.get(address), "form-0-id").values | {"_save": ""}
    yack.delete()
    answer = editor.post(address, form | {"form-0-family": "Hiver", "form-1-level": 3}, follow=True)
    assert "sa ligne n’est pas enregistrée. « Hiver »" in answer.text.replace("\xa0", " ")
    assert deck.cards.get().level == 3


def test_bulk_actions_change_copy_and_delete(editor, deck):
    cards = list(deck.cards.all())
    assert "2 cartes modifiées" in act(editor, "level:3", cards).text
    question = form_in(act(editor, "family", cards), "value").values
    refused = editor.post(DEFIS, question | {"value": "x" * 61})
    assert refused.status_code == 400 and "x" * 61 in refused.text
    editor.post(DEFIS, question | {"value": "Bêtes"})
    assert set(deck.cards.values_list("level", "family")) == {(3, "Bêtes")}
    act(editor, f"copy:{starter_deck('defi').pk}", cards)
    assert len(twice := listed(editor, famille="Bêtes")) == 4
    third = services.create_deck(kind="defi", name="Troisième")
    assert "2 y étaient déjà" in act(editor, f"move:{third.pk}", twice).text
    question = form_in(act(editor, "delete_selected", third.cards.all()), "seen").values
    assert third.cards.count() == 2
    editor.post(DEFIS, question)
    assert third.cards.count() == 0


def test_a_yes_holds_only_for_the_cards_that_were_asked_about(editor):
    deck = starter_deck("defi")
    asked = act(editor, "deactivate", deck.cards.all()[:1], select_across=1)
    assert "plus aucune carte en jeu" in asked.text
    deck.cards.create(text="Une nouvelle venue")
    changed = editor.post(DEFIS, form_in(asked, "seen").values)
    assert "La sélection a changé" in changed.text and not deck.cards.filter(is_active=False).exists()
    editor.post(DEFIS, form_in(changed, "seen").values)
    assert not deck.cards.filter(is_active=True).exists()


def test_a_reader_changes_nothing(deck):
    user, card = account("lise", is_staff=True), deck.cards.first()
    user.user_permissions.add(Permission.objects.get(codename="view_card"))
    reader = signed_in(user)
    services.change_cards(cards=deck.cards.all(), level=3)
    assert "form-0-level" not in reader.get(DEFIS).text
    assert "Rétablir" not in reader.get(page_of(card, "history")).text
    act(reader, "level:1", [card])
    for address in (page_of(card), page_of(card, "delete"), f"/admin/cards/change/{Change.objects.first().pk}/change/"):
        assert reader.post(address, {"text": "Autre", "post": "yes"}).status_code == 403
    assert set(deck.cards.values_list("level", flat=True)) == {3}


@pytest.mark.parametrize("typed", ["²", "abc", "", "9" * 30, "1\x00"])
def test_a_malformed_id_is_refused_by_every_list(admin_client, typed):
    for model in admin.site._registry:
        address = reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist")
        for data in ({"action": "delete_selected", "_selected_action": typed}, {"form-0-id": typed, "_save": ""}):
            assert admin_client.post(address, data).status_code == 400, address


def test_proposals_are_found_then_answered_one_by_one_or_together(editor):
    author = account("zoé")
    one, two, three = (Proposal.objects.create(author=author, kind="defi", text=f"Idée {n}") for n in "xyz")
    assert listed(editor, PROPOSALS, q="IDEE y zoe") == [two]
    editor.post(f"{PROPOSALS}{one.pk}/change/", {"text": "Idée revue", "deck": starter_deck("defi").pk})
    answer = act(editor, "accept", [one, two], PROPOSALS).text
    assert "1 proposition acceptée" in answer and "déjà reçu une réponse" in answer
    assert listed(editor, PROPOSALS)[0] == three
    act(editor, "decline", [three], PROPOSALS)
    assert listed(editor, PROPOSALS, etat="declined") == [three]
    assert [(change.label, change.signature) for change in Change.objects.all()] == [
        ("Idée y", "edith"),
        ("Idée revue", "edith"),
    ]
    assert "Accepter la carte" not in editor.get(f"{PROPOSALS}{one.pk}/change/").text
