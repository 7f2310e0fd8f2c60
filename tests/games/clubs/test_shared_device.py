"""Players of a club's Dé-mots table take turns at one tablet."""

import json
import re

import pytest
from django.test import Client
from django.urls import reverse

from games.clubs.services import tables
from games.models import Game
from games.tables.kinds import KINDS
from games.tables.services.playing import play_move
from games.tables.table import Table
from games.writing.models import Text
from tests.games.clubs import online
from tests.games.clubs.cast import player
from tests.games.clubs.test_badges import wearing

NAMES = ("Léa", "Tom", "Zoé")


class Tablet:
    def __init__(self, game, client=None):
        self.game, self.client = game, client or Client()

    def page(self):
        return self.client.get(self.game.get_absolute_url())

    def post(self, route, **data):
        return self.client.post(reverse(route, args=[self.game.code]), data)

    def pick(self, name):
        self.post("games:turn", pick=self.game.seats.get(name=name).pk)
        return self.page()

    def fields(self):
        page = self.page()
        desk = re.search(r'name="desk" value="(\w*)"', page.text)
        viewer = page.context["viewer"]
        return {"seat": viewer.seat.pk, "decision": viewer.decision.id, "base": 0, "desk": desk[1] if desk else ""}

    def draft(self, text, fields=None, version=5):
        return self.post("demots:autosave", **fields or self.fields(), text=text, version=version)

    def play(self, move, **more):
        return self.post("games:play", **self.fields(), move=json.dumps(move), **more)

    def write(self, text):
        return self.play({"type": "write"}, text=text)

    def offered(self):
        return [seat.name for seat in self.page().context["viewer"].names_awaited]


def play_until(game, kind):
    while (table := Table.read(game.code)) and next(iter(table.waiting.values())).kind != kind:
        number, decision = next(iter(table.waiting.items()))
        seat = table.numbered[number]
        move = {**table.legal_moves(seat)[0]}
        move |= {"text": f"Le texte de {seat}."} if move["type"] == "write" else {}
        play_move(code=game.code, seat_id=seat.pk, decision=decision.id, move=move)


@pytest.fixture
def host(club):
    options, players = KINDS["demots"].options_form.default_options("live"), [player(club, name) for name in NAMES]
    host = tables.open_table(
        club=club, kind="demots", pace="live", options=options, players=players, host=None, host_name="Odile"
    )
    online.use(host, "start")
    play_until(host.game, "write")
    return host


@pytest.fixture
def tablet(host):
    return Tablet(host.game)


def test_players_type_in_turn_and_the_next_sees_nothing_of_theirs(tablet):
    tablet.pick("Léa")
    tablet.write("Un secret de Léa.")
    assert "Un secret" not in tablet.page().text
    assert tablet.offered() == ["Tom", "Zoé"]
    assert "Un secret" not in tablet.pick("Léa").text
    assert "Un secret" not in tablet.pick("Tom").text
    assert "Un secret" not in tablet.client.get(reverse("livre_dor:notebook")).text
    assert Text.objects.get(seat__name="Léa").body == "Un secret de Léa."


def test_a_draft_shows_during_its_turn_and_then_only_to_the_badge(club, tablet):
    tablet.pick("Léa")
    tablet.draft("Un brouillon de Léa")
    assert "Un brouillon" in tablet.page().text
    assert "Un brouillon" not in tablet.pick("Léa").text
    badge = Tablet(tablet.game, wearing(player(club, "Léa"), "shared"))
    assert "Un brouillon" in badge.page().text
    tablet.draft("Tout autre chose", version=9)
    assert "Un brouillon" not in tablet.page().text
    assert "Un brouillon" in badge.page().text  # set aside, not lost


def test_a_badge_reopens_in_the_notebook_what_was_written_by_name(club, tablet):
    tablet.pick("Léa")
    tablet.write("Un secret de Léa.")
    online.use(tablet.game.seats.get(is_host=True), "end")
    assert "Un secret" in wearing(player(club, "Léa")).get(reverse("livre_dor:notebook")).text
    assert "Un secret" not in wearing(player(club, "Tom")).get(reverse("livre_dor:notebook")).text


def test_a_draft_that_arrives_after_the_turn_is_kept(tablet):
    tablet.pick("Léa")
    fields = tablet.fields()
    tablet.pick("Tom")
    assert tablet.draft("Retenu par le réseau", fields).status_code == 200
    assert Text.objects.get(seat__name="Léa").body == "Retenu par le réseau"


def test_players_vote_in_turn_on_any_shared_device(tablet):
    tablet.pick("Léa")
    play_until(tablet.game, "vote")
    for name, device in zip(NAMES, (Tablet(tablet.game), tablet, tablet), strict=True):
        viewer = device.pick(name).context["viewer"]
        device.play(viewer.table.legal_moves(viewer.seat)[0])
        assert device.page().context["viewer"].turn is None
    assert sum(text.votes for text in Text.objects.all()) == 3


def test_a_page_whose_turn_has_lapsed_is_loaded_again(host, tablet):
    tablet.pick("Léa")
    play_until(tablet.game, "read")
    poll = tablet.client.get(reverse("games:poll", args=[tablet.game.code]), {"r": 0}, headers={"HX-Request": "true"})
    assert poll["HX-Redirect"] == tablet.game.get_absolute_url()
    assert not tablet.client.cookies["turn"].value


def test_picking_a_name_gives_neither_its_link_nor_its_seat(tablet):
    seat = tablet.pick("Léa").context["viewer"].seat
    assert tablet.client.get(reverse("games:my_links", args=[tablet.game.code])).status_code == 302
    tablet.post("games:join", claim=seat.pk)
    tablet.post("games:leave", seat=seat.pk)
    seat.refresh_from_db()
    assert (seat.is_present, seat.holders.filter(badge=None).count()) == (True, 0)


def test_a_shared_device_puts_a_badge_away_once_its_text_is_handed_in(club, host):
    for name, device, worn in (("Léa", "shared", False), ("Tom", "own", True)):
        browser = Tablet(host.game, wearing(player(club, name), device))
        browser.write(f"Un secret de {name}.")
        assert ("Un secret" in browser.page().text) == worn


def test_a_name_cannot_be_picked_once_its_player_has_come_on_their_own_device(club, tablet):
    Tablet(tablet.game, wearing(player(club, "Léa"))).page()
    assert "joue depuis son propre appareil" in tablet.pick("Léa").text
    assert tablet.offered() == ["Tom", "Zoé"]


def test_a_closed_table_takes_no_new_device(host, tablet):
    tablet.pick("Léa")
    online.use(host, "lock")
    assert tablet.pick("Tom").context["viewer"].seat.name == "Tom"
    assert Tablet(host.game).pick("Zoé").context["viewer"].seat is None


def test_seats_added_to_one_device_may_type_in_turn_rather_than_on_paper(client, db):
    client.post(reverse("games:new", args=["demots"]), {"name": "Léa", "pace": "live"})
    device = Tablet(Game.objects.get(), client)
    for name in NAMES[1:]:
        device.post("games:join", name=name)
    online.use(device.game.seats.get(is_host=True), "start")
    play_until(device.game, "write")
    assert "<textarea" not in device.page().text
    device.post("demots:papers", typing="")
    fields = device.fields()
    device.write("Un secret de Léa.")
    device.draft("Un secret arrivé trop tard.", fields)
    page = device.page().text
    assert ("<textarea" in page, "restée hors du vote" in page, "Un secret" in page) == (True, True, False)
