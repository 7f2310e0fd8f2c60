"""A program that registers a released hook, or connects a released signal, is called, and so is the site."""

import datetime
import subprocess
import sys
from contextlib import contextmanager
from importlib import import_module

import pytest
from django.urls import reverse

from cards.decks.access import may, may_propose
from cards.decks.selectors import livre_dor_counts
from cards.decks.services import create_deck
from cards.toolkit.ports import PORTS
from cards.toolkit.refusals import Conflict
from games.accounts.models import User
from games.clubs.models import Club, ClubTable, Play
from games.clubs.services.clubs import found_club
from games.livre_dor import ports as book
from games.models import Game
from games.tables import ports as tables
from scoring.sheets.services import delete_sheet, start_sheet
from tests.cards.decks.deck_helpers import organiser_of
from tests.cast import account, signed_in
from tests.games.livre_dor.people import PASSWORD, Sitting, url
from tests.games.livre_dor.people import signed_in as with_password
from tests.games.livre_dor.samples import write_entry


@pytest.fixture
def released(db, monkeypatch):
    """Imports an adapter for this test alone."""
    for port in PORTS:
        monkeypatch.setattr(port, "front", None)
        monkeypatch.setattr(port, "providers", list(port.providers))

    def load(name):
        sys.modules.pop(name, None)
        sys.modules.pop(import_module("config.compatibility").new_name(name), None)
        return import_module(name)

    return load


@contextmanager
def heard(signal):
    sent = []

    def note(sender, signal, **arguments):
        sent.append((sender.__name__, arguments))

    signal.connect(note)
    yield sent


def test_card_hooks_add_to_what_clubs_and_the_book_say(released):
    hooks, deck = released("cards.hooks"), create_deck(kind="defi", name="Privé", listed=False)
    owner, friend, outsider = organiser_of(deck), account("friend"), account("outsider")
    hooks.grants_deck(lambda user, asked: (user, asked) == (friend, deck))
    hooks.allows_proposals(lambda user: user == friend)
    for user, allowed in ((owner, True), (friend, True), (outsider, False)):
        assert (may(user, "change_card", deck), may_propose(user)) == (allowed, allowed)

    hooks.deck_home(lambda deck: ("Ma classe", "/classe/"))
    assert "Mon club" in signed_in(friend).get(deck.get_absolute_url()).text
    Club.objects.get().decks.all().delete()
    assert "Ma classe" in signed_in(friend).get(deck.get_absolute_url()).text

    card = deck.cards.create(text="Un hiver")
    write_entry(prompt=card)
    hooks.counts_in_livre_dor(lambda ids: dict.fromkeys(ids, 6))
    assert livre_dor_counts([card.pk]) == {card.pk: 7}


def test_sheet_hooks_and_signals(released, client):
    hooks, sheet = released("scoring.hooks"), start_sheet(names=["A", "B"])
    deletion = reverse("scoring:delete", args=[sheet.code])
    assert client.get(deletion).status_code == 403
    grant = hooks.grants_edit(lambda request, asked: asked == sheet)
    assert client.get(deletion).status_code == 200
    hooks.edit_grants.remove(grant)
    assert client.get(deletion).status_code == 403
    sys.modules.pop("scoring.signals", None)
    with heard(import_module("scoring.signals").sheet_changed) as sent:
        delete_sheet(sheet=sheet)
    assert sent == [("Sheet", {"sheet": sheet, "change": "deleted", "by": None})]


def test_a_finished_game_reaches_both_a_receiver_and_its_club(released, rf):
    signals, sitting = released("games.signals"), Sitting()
    ClubTable.objects.create(club=found_club(name="Les Plumes"), game=sitting.game)
    with heard(signals.game_finished) as sent:
        sitting.api.play_until("finished")
    assert sent == [("Game", {"game": Game.objects.get()})]
    assert Play.objects.get().game == sitting.game

    request, deck = rf.get("/"), create_deck(kind="defi", name="Privé", listed=False)
    request.user = organiser_of(deck)
    signals.offers_private_content(lambda request, what: [0])
    assert tables.clubs().private_content(request, "decks") == signals.private_content(request, "decks") == [deck.pk, 0]


def test_livre_dor_hooks(released):
    hooks, sitting, client = released("games.livre_dor.hooks"), Sitting(), with_password("noe")
    shelf = hooks.Shelf.objects.create(name="Ma classe")
    spring = hooks.Season("Printemps", datetime.date(2024, 3, 1), datetime.date(2024, 5, 31))
    assert client.get(url("home"), {"livre": shelf.key}).status_code == 404
    hooks.gives_roles(lambda request: {shelf.pk: hooks.Role.READER})
    hooks.finds_home(lambda shelf: "/classe/")
    hooks.finds_shelf(lambda game: shelf.pk)
    hooks.gives_seasons(lambda shelf: [spring])
    hooks.adds_personal_data(lambda user: {"class": user.username})
    assert 'href="/classe/"' in client.get(url("home"), {"livre": shelf.key}).text
    assert sitting.nominate().shelf == shelf
    assert book.clubs().seasons_of(shelf) == hooks.seasons_of(shelf) == [spring]
    assert book.clubs().personal_data_of(User.objects.get()) == {"clubs": [], "class": "noe"}

    def object_to(**sent):
        raise Conflict("On a besoin de vous.")

    hooks.account_deleting.connect(object_to)
    assert "besoin de vous" in client.post(url("delete_account"), {"password": PASSWORD}).text


def test_signals_can_be_imported_before_the_apps_are_loaded():
    subprocess.run([sys.executable, "-c", "import games.signals, scoring.signals, cards.toolkit.slots"], check=True)
