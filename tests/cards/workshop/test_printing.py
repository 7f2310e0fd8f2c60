from io import BytesIO

import pytest
from django.urls import reverse
from PIL import Image
from pypdf import PdfReader

from cards.decks.constraints import letters_of
from cards.decks.picture_store import picture_path, store_picture
from cards.models import Board, Card, Deck
from cards.workshop import documents, printing
from tests.cards.decks.deck_helpers import organiser_of
from tests.cast import account, signed_in

pytestmark = pytest.mark.django_db
A4 = [595, 842]


@pytest.fixture(autouse=True)
def own_prints(settings, tmp_path):
    settings.DATA_DIR = tmp_path


def deck_of(*cards, kind="defi", **fields):
    deck = Deck.objects.create(kind=kind, name="Classe d’Éloïse", **fields)
    Card.objects.bulk_create(Card(deck=deck, **card) for card in cards)
    return deck


def download(client, deck, **query):
    return client.get(reverse("workshop:deck_pdf", args=[deck.pk]), query)


def pages_of(response):
    assert response["Content-Type"] == "application/pdf"
    return PdfReader(BytesIO(response.content)).pages


def text_of(response):
    return "\n".join(page.extract_text() for page in pages_of(response))


def photo(size, extension):
    content = BytesIO()
    Image.new("RGB", size, "teal").save(content, {"jpg": "JPEG"}.get(extension, extension))
    return store_picture(content.getvalue(), extension)


@pytest.mark.parametrize("kind", ["defi", "surprise"])
def test_a_starter_deck_prints_whole_nine_to_an_a4_sheet(client, kind):
    deck = Deck.objects.get(kind=kind)
    response = download(client, deck)
    pages = pages_of(response)
    assert len(pages) == 13 + 1
    assert [round(side) for side in pages[0].mediabox[2:]] == A4
    printed = letters_of(text_of(response))
    assert [card.text for card in deck.cards.all() if letters_of(card.text) not in printed] == []
    assert ("avancezde3cases" in printed) == (kind == "surprise")


def test_pictures_print_with_their_credits_and_without_their_titles(client):
    ours = Card.objects.filter(deck__kind="image").first()
    deck = deck_of(
        {"picture": photo((60, 40), "jpg"), "credit": "Photo de la classe", "title": "Secret"},
        {"picture": photo((40, 60), "png"), "credit": "Photo de la classe"},
        {"picture": ours.picture, "credit": ours.credit},
        {"picture": photo((50, 50), "webp"), "credit": "Photo de la classe"},
        kind="image",
    )
    response = download(client, deck)
    assert len(pages_of(response)[0].images) >= 3
    assert "cartes124photodelaclasse" in letters_of(text_of(response))
    assert "OpenMoji" in text_of(response)
    assert "Secret" not in text_of(response)


def test_a_lost_picture_prints_its_description(client):
    picture = photo((7, 9), "png")
    picture_path(picture.name).unlink()
    deck = deck_of({"picture": picture, "description": "Un phare"}, kind="image")
    assert "unphare" in letters_of(text_of(download(client, deck)))


def test_markup_stays_text_and_a_withdrawn_card_stays_out(client):
    deck = deck_of({"text": '#panic("a") *b* $c$'}, {"text": "Retirée", "is_active": False})
    printed = text_of(download(client, deck))
    assert '#panic("a")*b*$c$' in "".join(printed.split())
    assert "Retirée" not in printed


def test_backs_follow_each_sheet(client):
    pages = pages_of(download(client, deck_of(*[{"text": "Un défi"}] * 10), dos=1))
    assert [letters_of(page.extract_text()).count("defitablee") for page in pages] == [0, 9, 0, 1, 0]


def test_an_unlisted_deck_is_for_its_owners_and_the_site_admins(client, admin_client, monkeypatch):
    deck = deck_of({"text": "Entre nous"}, listed=False)
    assert "entrenous" in letters_of(text_of(download(admin_client, deck)))
    assert download(client, deck).status_code == 404
    owner, editor = organiser_of(deck), account("editrice", role="editor")
    assert [download(signed_in(user), deck).status_code for user in (owner, editor)] == [200, 404]
    assert deck.name not in client.get(reverse("workshop:print")).text


def test_a_private_deck_leaves_no_copy_on_disk(admin_client, tmp_path):
    assert pages_of(download(admin_client, deck_of({"text": "Entre nous"}, listed=False)))
    assert list(tmp_path.iterdir()) == []


def test_an_empty_deck_says_so(client):
    response = download(client, deck_of())
    assert (response.status_code, "aucune carte en jeu" in response.text) == (404, True)


def test_a_thick_deck_comes_in_booklets(client, monkeypatch):
    monkeypatch.setattr(printing, "CARDS_PER_BOOKLET", 2)
    deck = deck_of({"text": "Pomme"}, {"text": "Poire"}, {"text": "Abricot"})
    assert "Cartes 3 à 3" in download(client, deck, cahier="9").text
    second = text_of(download(client, deck, cahier=2))
    assert ("Abricot" in second, "Poire" in second) == (True, False)


def test_a_pdf_is_made_again_only_when_its_deck_changes(client, monkeypatch, tmp_path):
    made = []
    typeset = documents._typeset
    monkeypatch.setattr(documents, "_typeset", lambda document: made.append(document) or typeset(document))
    monkeypatch.setattr(documents, "KEPT_PDFS", 1)
    deck = deck_of({"text": "Avant"})
    assert download(client, deck).content == download(client, deck).content
    deck.cards.update(text="Ensuite")
    assert "Ensuite" in text_of(download(client, deck))
    assert len(made) == 2
    assert len(list((tmp_path / "prints").iterdir())) == 1


def test_the_board_prints_on_one_sheet_then_as_a_poster(client):
    address = reverse("workshop:board_pdf", args=[Board.objects.get().pk])
    assert address in client.get(reverse("workshop:print")).text
    pages = pages_of(client.get(address))
    assert [[round(side) for side in page.mediabox[2:]] for page in pages] == [A4] + [A4[::-1]] * 3
    assert "boulevardducrime" in letters_of(pages[0].extract_text())
    assert "surprisetirezunecarte" in letters_of(pages[0].extract_text())


def test_characters_that_would_print_as_boxes_are_named_beside_the_pdf(admin_client):
    assert "Nos polices" not in admin_client.get(reverse("workshop:print")).text
    deck = deck_of({"text": "Placez 龍"})
    Board.objects.update(name="村")
    page = admin_client.get(reverse("workshop:print")).text
    assert ("<bdi>龍</bdi>" in page, "<bdi>村</bdi>" in page) == (True, True)
    assert "<bdi>龍</bdi>" in admin_client.get(deck.get_absolute_url()).text


def test_in_english_a_deck_prints_the_english_versions_that_it_has(client, settings):
    deck = deck_of({"text": "Un lac", "text_en": "Lakeside"}, {"text": "Prairie"})
    client.cookies[settings.LANGUAGE_COOKIE_NAME] = "en"
    printed = text_of(download(client, deck))
    assert [words in printed for words in ("Lakeside", "Prairie", "Un lac")] == [True, True, False]
