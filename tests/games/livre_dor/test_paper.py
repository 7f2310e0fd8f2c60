import io

import pytest
from django.test import Client
from PIL import Image

from cards.decks import picture_store
from cards.decks.services import create_deck
from games.livre_dor import files
from games.livre_dor.models import Audience, Entry, Shelf
from tests.cards.decks.sample_pictures import phone_photo
from tests.games.livre_dor.people import SECRET, SHEET, form_fields, signed_in, upload, url
from tests.games.livre_dor.samples import approve, cards


def test_a_sheet_enters_a_clubs_book_with_its_prompt_and_a_clean_photo(club, django_capture_on_commit_callbacks):
    sheet = SHEET | {"audience": Audience.CLUB, "photo": upload(phone_photo())}
    club.member.post(url("paper"), sheet, query_params={"livre": club.shelf.key})
    entry = Entry.objects.get()
    assert (entry.reach, entry.recorded_by, entry.prompt.text) == (Audience.CLUB, "member", SHEET["prompt"])
    photo = Image.open(io.BytesIO(club.organiser.get(url("photo", entry.key)).content))
    assert (photo.size, dict(photo.getexif())) == ((200, 300), {})

    club.organiser.get(url("preview", entry.key))
    kept = [files.photo_path(entry.photo), files.preview_path(entry)]
    assert [path.exists() for path in kept] == [True, True]
    with django_capture_on_commit_callbacks(execute=True):
        club.organiser.post(url("choices", entry.key), {"refuse": "yes"})
    assert [path.exists() for path in kept] == [False, False]
    assert not Entry.objects.exists()


def test_typing_a_sheet_needs_an_account():
    assert "connexion" in Client().post(url("paper"), SHEET).url
    assert not Entry.objects.exists()


@pytest.mark.parametrize(
    ("changes", "field"),
    [
        ({"statement": ""}, "statement"),
        ({"prompt": " "}, "prompt"),
        ({"prompt_kind": "card"}, "card"),
        ({"written_on": "2999-01-01"}, "written_on"),
        ({"written_on": "0001-01-01"}, "written_on"),
        ({"votes": "9" * 30}, "votes"),
        ({"audience": Audience.CLUB}, "audience"),
        ({"photo": upload(b"not a picture")}, "photo"),
    ],
)
def test_a_wrong_sheet_names_its_fault_and_keeps_the_text(changes, field):
    response = signed_in("zoe").post(url("paper"), SHEET | changes)
    assert list(response.context["form"].errors) == [field]
    assert SECRET in response.text
    assert not Entry.objects.exists()


def test_a_sheet_sent_twice_enters_once_and_the_next_one_keeps_its_card():
    typist, card = signed_in("zoe"), cards()[2]
    for _click in range(2):
        typist.post(url("paper"), SHEET | {"prompt_kind": "card", "card": card.pk, "another": "yes"})
    assert (Entry.objects.get().card, Entry.objects.get().prompt.picture) == (card, card.picture)
    form = typist.get(url("paper")).context["form"]
    assert (form["card"].value(), form["body"].value()) == (str(card.pk), None)


def test_another_clubs_private_cards_are_not_offered():
    card = create_deck(kind="defi", name="Privé", listed=False).cards.create(text="Le défi secret")
    typist = signed_in("zoe")
    assert "défi secret" not in typist.get(url("paper")).text + typist.get(url("card_preview"), {"card": card.pk}).text
    assert "card" in typist.post(url("paper"), SHEET | {"prompt_kind": "card", "card": card.pk}).context["form"].errors


@pytest.mark.parametrize(("statement", "is_own"), [("own", True), ("agreed", False)])
def test_only_ones_own_sheet_goes_in_the_notebook(statement, is_own):
    typist = signed_in("zoe")
    typist.post(url("paper"), SHEET | {"statement": statement}, follow=True)
    assert (SECRET in typist.get(url("notebook")).text, SECRET in typist.get(url("entrusted")).text) == (
        is_own,
        not is_own,
    )


def test_a_childrens_club_offers_no_adult_age_on_paper(club):
    Shelf.objects.update(for_children=True)
    age = club.member.get(url("paper"), {"livre": club.shelf.key}).context["form"]["age"]
    assert ([value for value, _label in age.field.choices], age.value()) == (["child"], "child")


def test_a_sheet_keeps_and_shows_a_private_picture_that_no_table_has_played(monkeypatch):
    deck, typist = create_deck(kind="image", name="Privé", listed=False), signed_in("zoe")
    card = deck.cards.create(picture=picture_store.store_picture(phone_photo(), "jpg"), description="Notre préau")
    monkeypatch.setattr("games.livre_dor.forms.paper.private_content", lambda request, what: [deck.pk])
    preview = typist.get(url("card_preview"), {"card": card.pk}).text
    assert ("Notre préau" in preview, "<img" in preview) == (True, False)
    typist.post(url("paper"), SHEET | {"prompt_kind": "card", "card": card.pk})
    card.delete()
    monkeypatch.setattr(picture_store, "UNUSED_FOR_SECONDS", -60)
    picture_store.sweep_unused_pictures()
    assert typist.get(Entry.objects.get().prompt.face.picture_url).status_code == 200


@pytest.mark.parametrize("detail", ["title", "street", "photo"])
def test_a_sheet_typed_again_keeps_its_new_detail_and_points_to_the_first(detail):
    typist = signed_in("zoe")
    typist.post(url("paper"), SHEET)
    more = {detail: upload(phone_photo()) if detail == "photo" else "Rue du Soir"}
    page = typist.post(url("paper"), SHEET | more, follow=True).text
    first, second = Entry.objects.order_by("pk")
    assert (bool(getattr(first, detail)), bool(getattr(second, detail))) == (False, True)
    assert "déjà saisi" in page and url("choices", first.key) in page


def test_a_photo_a_title_and_a_street_are_added_later(django_capture_on_commit_callbacks):
    typist = signed_in("zoe")
    typist.post(url("paper"), SHEET | {"statement": "own"})
    address, photos = url("choices", Entry.objects.get().key), []
    for details in ({"title": "Virgules", "street": "Rue du Soir"}, {}):
        with django_capture_on_commit_callbacks(execute=True):
            typist.post(address, form_fields(typist.get(address), "body") | details | {"photo": upload(phone_photo())})
        photos.append(files.photo_path(Entry.objects.get().photo))
    assert [path.is_file() for path in photos] == [False, True]
    typist.post(address, SHEET | {"title": "Virgules"})
    assert Entry.objects.values_list("title", "street", "photo").get() == ("Virgules", "Rue du Soir", photos[1].name)


@pytest.mark.parametrize("detail", ["street", "photo"])
def test_a_detail_added_to_a_public_sheet_goes_before_a_moderator(detail):
    typist, public = signed_in("zoe"), SHEET | {"statement": "own", "audience": Audience.EVERYONE, "age": "adult"}
    typist.post(url("paper"), public)
    approve(entry := Entry.objects.get())
    more = {detail: upload(phone_photo()) if detail == "photo" else "Rue du Soir"}
    assert "attend un modérateur" in typist.post(url("choices", entry.key), public | more, follow=True).text
    assert not Entry.objects.get().is_public


def test_the_next_sheet_keeps_the_readers_but_not_the_authors_word(club):
    sheet = SHEET | {"audience": Audience.CLUB, "age": "adult", "another": "yes"}
    page = club.member.post(url("paper") + f"?livre={club.shelf.key}", sheet, follow=True)
    fields = form_fields(page, "body")
    assert (fields["audience"], fields["name"], fields.get("age"), fields.get("statement")) == ("2", "", None, None)


def test_a_photo_is_not_decoded_for_a_form_that_is_wrong(monkeypatch):
    monkeypatch.setattr("games.writing.photo_field.run_apart", None)
    answer = signed_in("zoe").post(url("paper"), SHEET | {"statement": "", "photo": upload(phone_photo())})
    assert list(answer.context["form"].errors) == ["statement", "photo"]


def test_without_javascript_a_page_asks_before_the_only_copy_is_erased():
    typist = signed_in("zoe")
    typist.post(url("paper"), SHEET)
    address = url("choices", Entry.objects.get().key)
    asked = typist.post(address, form_fields(typist.get(address), "ask") | {"refuse": "yes"})
    assert ("aucune copie" in asked.text, Entry.objects.exists()) == (True, True)
    typist.post(address, form_fields(asked, "refuse"))
    assert not Entry.objects.exists()
