import os

import pytest
from django.urls import reverse

from cards.decks.exchange import staging
from cards.decks.services import create_deck
from tests.cards.decks.deck_helpers import starter_deck, upload
from tests.cards.decks.sample_pictures import phone_photo
from tests.cast import account, signed_in


@pytest.fixture
def deck(db):
    return create_deck(kind="defi", name="Essai")


def send(client, deck, **data):
    return client.post(reverse("cards:import", args=[deck.pk]), data, follow=True)


def confirm(client, preview):
    return client.post(preview.redirect_chain[-1][0], follow=True)


def test_nothing_changes_until_the_preview_is_confirmed_and_then_only_once(editor, deck):
    preview = send(editor, deck, files=upload("a.csv", "Texte;Niveau\nÉté;2\nNoël;3".encode("cp1252")))
    assert ("Importer 2 cartes" in preview.text, deck.cards.count()) == (True, 0)
    confirm(signed_in(account("other", role="editor")), preview)
    assert deck.cards.count() == 0
    assert "2 cartes créées" in confirm(editor, preview).text
    assert "déjà terminé" in confirm(editor, preview).text
    assert sorted(deck.cards.values_list("text", "level")) == [("Noël", 3), ("Été", 2)]


def test_refused_rows_come_first_and_block_the_import(editor, deck):
    preview = send(editor, deck, files=upload("a.csv", "texte;niveau\nBon;1\nMauvais;9"))
    steps = [(step.entry.place, step.outcome) for step, *_ in preview.context["rows"]]
    assert steps == [("Ligne 3", "refused"), ("Ligne 2", "created")]
    assert "Rien n’a été importé" in confirm(editor, preview).text
    assert deck.cards.count() == 0


def test_the_family_and_level_of_a_pasted_list_go_to_new_cards_only(editor, deck):
    confirm(editor, send(editor, deck, lines="Un", family="Lettre", level="1"))
    confirm(editor, send(editor, deck, lines="Un\r\nDeux", family="Poème", level="3"))
    assert sorted(deck.cards.values_list("text", "family", "level")) == [("Deux", "Poème", 3), ("Un", "Lettre", 1)]


def test_a_pasted_list_that_is_refused_stays_in_its_form(editor, deck):
    answer = send(editor, deck, lines="Mon défi\n" + "a" * 700)
    assert (answer.status_code, "Mon défi\naaa" in answer.text, "Ligne 2" in answer.text) == (400, True, True)


@pytest.mark.parametrize(
    ("name", "content", "reason"),
    [("a.csv", b"", "vide"), ("a.csv", b"texte", "aucune carte"), ("a.zip", b"x", "zip"), ("a.jpg", b"x", "IMAGE")],
)
def test_an_unusable_file_is_explained(editor, deck, name, content, reason):
    assert reason in send(editor, deck, files=upload(name, content)).context["files_form"].errors["files"][0]


def test_photos_are_previewed_imported_then_described(editor):
    deck = create_deck(kind="image", name="Essai")
    photos = [upload(f"IMG_{n}.jpg", phone_photo(colour=colour)) for n, colour in enumerate(["red", "green"])]
    preview = send(editor, deck, files=photos, credit="La classe")
    assert editor.get(preview.context["rows"][0][2])["Content-Type"] == "image/jpeg"
    first, second = (form.card.pk for form in confirm(editor, preview).context["forms"])
    described = {"cards": [first, second], f"{first}-description": "Du rouge", f"{first}-credit": "Zoé"}
    editor.post(reverse("cards:describe", args=[deck.pk]), described | {f"{second}-credit": "La classe"})
    assert list(deck.cards.order_by("pk").values_list("description", "credit")) == [
        ("Du rouge", "Zoé"),
        ("", "La classe"),
    ]
    assert "1 image attend" in editor.get(deck.get_absolute_url()).text


def test_an_abandoned_import_is_swept(editor, deck):
    preview = send(editor, deck, lines="Un")
    for folder in staging.folder_of(deck_id=0, user_id=0, token="").parent.iterdir():
        os.utime(folder, (0, 0))
    staging.sweep_old_imports()
    assert "expiré" in confirm(editor, preview).text


def test_an_export_is_downloaded_under_the_decks_name(editor):
    answer = editor.get(reverse("cards:export", args=[starter_deck("defi").pk, "csv"]))
    assert answer["Content-Disposition"] == 'attachment; filename="defis-de-tablee.csv"'
    assert b"".join(answer.streaming_content).decode("utf-8-sig").startswith("id,texte,famille,niveau,en_jeu,")


def test_a_row_that_differs_by_an_accent_is_another_card(editor, deck):
    confirm(editor, send(editor, deck, lines="La pêche"))
    confirm(editor, send(editor, deck, lines="La péché\nLa pèche"))
    assert sorted(deck.cards.values_list("text", flat=True)) == ["La pèche", "La péché", "La pêche"]


def test_the_preview_shows_constraints_and_those_that_will_be_erased(editor, deck):
    deck.cards.create(text="Un", constraints={"words": ["lune", "radis"]})
    page = send(editor, deck, files=upload("a.csv", "texte;mots_a_placer;acrostiche\nUn;;\nDeux;;ZEBRE")).text
    assert "<del>lune, radis</del>" in page
    assert page.count("sera effacé") == 1
    assert "ZEBRE" in page


def test_the_preview_names_a_changed_level(editor, deck):
    deck.cards.create(text="Un", level=1)
    page = send(editor, deck, files=upload("a.csv", "texte;niveau\nUn;3")).text
    assert "<del>Facile</del>" in page
    assert "<ins>Corsé</ins>" in page


def test_an_import_replaces_nothing_that_its_preview_did_not_show(editor, deck):
    deck.cards.create(text="Un", family="Lettre")
    preview = send(editor, deck, files=upload("a.csv", "texte;famille\nUn;Poème"))
    deck.cards.update(family="Conte")
    address = preview.redirect_chain[-1][0]
    again = editor.post(address, {"seen": preview.context["plan"].digest})
    assert ("<del>Conte</del>" in again.text, deck.cards.get().family) == (True, "Conte")
    editor.post(address, {"seen": again.context["plan"].digest})
    assert deck.cards.get().family == "Poème"
