"""What becomes of the words and the photo that a host gives as a subject."""

import io
import os

import pytest
from django.test import Client

from cards.decks.picture_store import picture_path, sweep_unused_pictures
from cards.models import CardVersion
from games.livre_dor.models import Audience
from games.livre_dor.services.consenting import Choices, give_consent
from games.livre_dor.services.nominating import nominate
from games.models import Game, Seat
from games.tables.services.seating import erase_name
from games.veillee.services.erasing import erase_unused_subjects
from games.writing.models import Text
from tests.games.veillee.evenings import Veillee
from tests.games.veillee.test_tables import jpeg

pytestmark = pytest.mark.django_db


def with_photo(prompt="Qui habite là ?"):
    api = Veillee(start=False, no_vote=True, pace="async")
    api.browser(0).post(f"/veillee/{api.code}/sujet/1/", {"prompt": prompt, "photo": io.BytesIO(jpeg())})
    api.start()
    address = api.state()["view"]["round"]["card"]["picture"]
    api.play_until("finished")
    return api, address


def is_kept(address):
    """Once the sweeps have run, days later."""
    os.utime(path := picture_path(address.rpartition("/")[2]), (0, 0))
    erase_unused_subjects()
    sweep_unused_pictures()
    assert (Client().get(address).status_code == 200) == path.exists()
    return path.exists()


def test_a_photo_goes_with_the_last_game_that_has_it_and_cards_stay():
    (first, address), (second, _same) = with_photo(), with_photo("Et là ?")
    cards = CardVersion.objects.exclude(card=None).update(card=None)
    Game.objects.filter(code=first.code).delete()
    assert is_kept(address)
    Game.objects.filter(code=second.code).delete()
    assert not is_kept(address)
    assert CardVersion.objects.count() == cards


@pytest.mark.parametrize(("prompt", "left"), [("Un radis.", "Un radis."), ("", "La photo de ce sujet a été effacée.")])
def test_a_photo_goes_with_its_hosts_name_and_the_texts_stay(prompt, left):
    api, address = with_photo(prompt)
    entry = nominate(text=Text.objects.get(seat__number=1))
    erase_name(Seat.objects.get(number=2))
    assert is_kept(address)
    erase_name(Seat.objects.get(number=0))
    assert not is_kept(address)
    entry.refresh_from_db()
    [result] = api.state(1)["view"]["results"]
    assert (entry.prompt.text, result["card"]["text"], len(result["texts"])) == (left, left, 3)


def test_the_livre_dor_keeps_a_photo_and_its_words_beyond_their_game():
    api, address = with_photo()
    entry = nominate(text=Text.objects.get(seat__number=1))
    give_consent(entry=entry, choices=Choices(body=entry.body, signature="Noé", audience=Audience.TABLE))
    assert "Qui habite là" in api.browser(1).get(entry.get_absolute_url()).text
    Game.objects.all().delete()
    assert is_kept(address)
    assert entry.prompt.face.text == "Qui habite là ?"
