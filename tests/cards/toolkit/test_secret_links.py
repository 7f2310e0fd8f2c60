"""The samples are links that release 1.0.0 handed out, under this key."""

from datetime import UTC, datetime, timedelta

import pytest
import time_machine
from django.urls import resolve

from cards.decks.pages.card_form import KEPT_PICTURES
from cards.toolkit.secret_links import Secret
from games.accounts import first_admin
from games.accounts.models import User
from games.clubs.models import Club
from games.livre_dor.access import key_from_link
from games.models import Game, Seat
from games.notices import addresses
from games.tables import links
from scoring.models import Entry, Sheet
from tests.games.players import ApiTable

THEN = datetime(2025, 1, 1, tzinfo=UTC)


@pytest.fixture(autouse=True)
def released_key(settings):
    settings.SECRET_KEY = "the key of a released site"


def last_argument(path):
    return list(resolve(path).kwargs.values())[-1]


def test_a_released_seat_link_opens_its_seat(db):
    ApiTable(2, start=False)
    Game.objects.update(code="bacedifo")
    seat = Seat.objects.create(pk=7100, game=Game.objects.get(), name="Zoé")
    assert (
        links.seat_from_key(last_argument("/place/7100.0.bacedifo.djNeEjvYa1UKvw8CP1uKzZDooTybNhcPCK3iA42E2rI/"))
        == seat
    )


def test_released_keys_are_still_the_keys():
    sheet, club = Sheet(pk=72, code="feuille"), Club(pk=74, slug="plumes", created_at=THEN)
    assert links.screen_path(Game(pk=70, code="bacedifo")) == "/t/bacedifo/ecran/1ZAhP9WT14rpJSQD/"
    assert sheet.edit_url() == "/score/f/feuille/cle/272c9f4f4fb81b375c510f80/"
    assert Entry(pk=73, sheet=sheet).invitation_url() == "/score/f/feuille/cle/db2d7302fd3eee2a6a68b1e8/"
    assert club.invitation_path == "/clubs/plumes/invitation/1cde99b2bd4472408d01/"
    assert club.api_key == "ab3c45955da0abcf810c64bd9099dec2a77b0fc7"


def test_released_tokens_are_still_read():
    assert key_from_link("abcdefghijkm.XfE0fM47SKKaWavs7RTTdvjgialzchsoBq7R5wD6794", "author") == "abcdefghijkm"
    assert key_from_link("abcdefghijkm.FgrmpkpnPuf4nsad8tlDYiNZ2Ph5Yo-rbSoghp0OA30", "parent") == "abcdefghijkm"
    confirmation = "/avis/confirmer/abonnement.uNh88fpEqIEIzHvqYULO4m_hxaXjVbqacBaiiKYuzww/"
    assert addresses.CONFIRMATION.read(last_argument(confirmation)) == "abonnement"
    stop = "/avis/stop/c4048bbc1d23e4f925ae310cdcb8dbcc.vqGnnwf7f_EqKUANKwjolgplmgEEP8ewwvar2HYz0bk/"
    assert addresses.UNSUBSCRIPTION.read(last_argument(stop)) == addresses.digest_of("zoe@example.org")
    assert KEPT_PICTURES.read("abc:FnHO6LNeIwVHugXXK0aet9dnHI4El6dASN4kTJaOTl8") == "abc"


def test_a_released_first_administrators_link_lasts_two_days(db):
    token = last_argument("/compte/premier-administrateur/MQ:1tSm9Y:dr3PDKJaFtFuAERxyGDMvb0Rte5NftPUw2xStfcmxbI/")
    for hours, is_valid in ((47, True), (49, False)):
        with time_machine.travel(THEN + timedelta(hours=hours)):
            assert first_admin.is_valid(token) is is_valid


def test_a_released_password_link_opens_its_form(db, client):
    User.objects.create(pk=75, username="zoe", password="!")
    with time_machine.travel(THEN):
        page = client.get("/compte/nouveau-mot-de-passe/NzU/cixc00-2774a63f5a18447a9400424c209f4209/", follow=True)
    assert 'name="new_password1"' in page.text


def test_a_token_serves_one_purpose_and_one_subject():
    token = Secret("one").token("a.b")
    assert Secret("one").read(token) == "a.b"
    assert Secret("other").read(token) is None
    assert [Secret("one").read(wrong) for wrong in (token[:-1], f"x{token}", "", "é\0")] == [None] * 4
