import json
import re
from dataclasses import replace
from html import unescape

import pytest
import time_machine
from django.test import Client
from django.urls import reverse

from cards.buildings.models import Building, Category
from games.models import Game
from games.reterra.forms import ReterraOptionsForm
from games.reterra.pages import drawing
from games.reterra.rules import moves, play, snapshot
from games.reterra.selectors import sheet_of
from games.tables import links
from games.tables.services import hosting, seating
from games.tables.services.settling import current_table
from games.tables.table import Table
from tests.access.page_forms import forms_in
from tests.games.reterra import tables

pytestmark = pytest.mark.django_db
NEW = reverse("games:new", args=["reterra"])
OWN_CARDS = {
    "category": "custom",
    "card_1": "rucher:orange",
    "card_2": "lavoir:violet",
    "card_3": "guinguette:orange",
    "card_4": "ferraillerie:violet",
    "card_5": "grande-halle:orange",
}


def browser(*seats):
    client = Client()
    for seat in seats:
        client.get(links.seat_path(seat))
    return client


def text(response):
    assert response.status_code == 200
    return unescape(response.content.decode()).replace("\u202f", " ").replace("\xa0", " ")


def table_url(code):
    return reverse("games:table", args=[code])


def buttons(response):
    values = re.findall(r"""name="move" value=(["'])(.*?)\1""", response.content.decode())
    return [json.loads(unescape(value)) for _quote, value in values]


def post(client, code, move, **fields):
    table = Table.read(code)
    [(number, decision)] = table.waiting.items()
    data = {"seat": table.numbered[number].pk, "decision": decision.id, "move": json.dumps(move), **fields}
    return client.post(reverse("games:play", args=[code]), data, follow=True)


def create(client, **fields):
    return client.post(NEW, {"name": "Zoé", "pace": "live", **fields})


def test_the_first_game_choice_is_the_default(client):
    create(client)
    assert Game.objects.get().options["category"] == Category.objects.get(first_game=True).name


def test_a_host_saves_five_cards_under_a_name_for_themself_alone(client):
    lobby = text(client.get(create(client, **OWN_CARDS, save_as="Mon <b>mélange").url))
    assert "Rucher" in lobby
    assert "Mon &lt;b&gt;mélange" in client.get(NEW).content.decode()
    saved = Category.objects.get(listed=False)
    assert saved.name not in text(Client().get(NEW))
    assert create(Client(), category=saved.pk).status_code == 400

    create(client, category=saved.pk)
    first, second = Game.objects.order_by("pk")
    assert first.options["cards"] == second.options["cards"]

    create(client, **OWN_CARDS | {"card_1": "roulotte:violet"}, save_as="mon <b>melange")
    saved = Category.objects.get(listed=False)
    assert saved.cards()[0].key == "roulotte"
    forget = reverse("reterra:forget_choice", args=[saved.pk])
    Client().post(forget)
    assert forget in text(client.get(reverse("reterra:rules")))
    client.post(forget)
    assert not Category.objects.filter(listed=False).exists()


def test_the_same_building_twice_is_refused_and_the_form_is_kept(client):
    answer = create(client, **OWN_CARDS | {"card_2": "rucher:violet"}, save_as="Essai")
    page = answer.content.decode()
    assert (answer.status_code, "choisi deux fois" in page, 'value="Essai"' in page) == (400, True, True)


def test_a_site_without_buildings_says_so(client):
    Category.objects.all().delete()
    Building.objects.all().delete()
    assert client.get(NEW).status_code == client.get(reverse("reterra:rules")).status_code == 200
    assert create(client).status_code == 400
    assert "deux bâtiments de 2 cases" in text(client.post(reverse("games:practice", args=["reterra"]), follow=True))


def test_a_tile_is_chosen_turned_and_laid_by_one_plain_form():
    code = tables.open_table()
    client, seen = browser(tables.active_seat(code)), tables.active_view(code)
    places = [move for move in buttons(client.get(table_url(code))) if move["type"] == "tile"]
    assert [tuple(move["place"]) for move in places] == seen.mine.open_places
    assert "Choisissez une tuile de la rangée" in text(post(client, code, places[0], tile="²", turns=0))
    post(client, code, places[0], tile=seen.hand[1], turns=3)
    assert tables.active_view(code).mine.tiles[-1][1:4] == (seen.hand[1], seen.mine.open_places[0], 3)
    assert re.search(rf'value="{seen.hand[1]}"[^>]* checked', text(post(client, code, moves.TAKE_BACK)))


@pytest.mark.parametrize("phase", ["build", "power", "confirm"])
def test_every_legal_move_has_a_button_and_no_two_share_a_cell(phase):
    code = tables.open_table(3, category="Querelles de clocher")
    seen = tables.play_until(code, phase, where=lambda seen: phase == "confirm" or len(moves.legal_moves(seen)) > 6)
    page = browser(tables.active_seat(code)).get(table_url(code))
    offered = [move for move in buttons(page) if move not in (moves.TAKE_BACK, moves.TURN_TILE)]
    assert {json.dumps(move) for move in offered} == set(map(json.dumps, moves.legal_moves(seen)))
    for layer in text(page).split('class="layer')[1:]:
        cells = re.findall(r"spot (r\d+ c\d+)", layer)
        assert len(cells) == len(set(cells)) > 0


def test_no_page_changes_with_what_its_reader_may_not_know():
    code = tables.open_table(3)
    tables.play_until(code, "build", from_round=2, where=lambda seen: seen.seat != 0)
    table = Table.read(code)
    client, state = browser(table.numbered[0]), table.state
    urls = [table_url(code), links.screen_path(table.game), reverse("reterra:review", args=[code]) + "?tour=99"]

    def pages():
        with time_machine.travel(table.now, tick=False):
            return [re.sub(r'token" value="\w+"', "", text(client.get(url))).splitlines() for url in urls]

    before = pages()
    hands = (state.hands[0], state.hands[2][::-1], state.hands[1][::-1])
    twin = replace(state, hands=hands, pile=state.pile[::-1], draft=())
    Game.objects.update(snapshot=snapshot.dump(twin))
    assert pages() == before
    Game.objects.update(snapshot=snapshot.dump(replace(state, hands=state.hands[::-1])))
    assert pages()[0] != before[0], "the reader's own tiles do show"


def test_on_a_shared_device_secret_tiles_wait_to_be_asked_for():
    code = tables.open_table(3)
    table = Table.read(code)
    waiting = [seat for seat in table.seats if seat.number != table.state.active]
    assert "Vos tuiles secrètes" not in text(browser(*waiting).get(table_url(code)))
    assert '<summary class="eyebrow">Vos tuiles secrètes' in text(browser(*table.seats).get(table_url(code)))


def test_the_page_tells_what_happened_since_my_last_turn():
    code = tables.open_table(3)
    tables.play_until(code, "tile", where=lambda seen: seen.turn == 2)
    absent = tables.active_seat(code)
    with tables.days_later(2):
        current_table(code)
        page = text(browser(tables.active_seat(code)).get(table_url(code)))
    told = re.findall(r'<div class="told">.*?<p>(.*?)</p>', page, re.DOTALL)
    assert ["joué en son absence" in line for line in told] == [False, True]
    assert told[1].startswith(absent.name)


def test_someone_who_only_watches_sees_every_community_and_no_secret_tile():
    code = tables.open_table()
    page = text(browser(seating.join(code=code, name="Mamie", plays=False)).get(table_url(code)))
    assert ("Communauté de Zoé" in page, "Communauté de Noé" in page, "Vos tuiles" in page) == (True, True, False)


def test_the_review_steps_through_a_game_for_those_at_the_table():
    code = tables.open_table()
    tables.play_until(code, "tile", from_round=4)
    host = Table.read(code).host
    hosting.use_power(code=code, seat_id=host.pk, act="end")
    client, url = browser(host), reverse("reterra:review", args=[code])
    assert url in text(client.get(table_url(code)))
    for asked, played in (("0", 0), ("1", 1), ("5", 5), ("9" * 5000, 6), ("-1", 0), ("x", 0)):
        boards = client.get(url, {"tour": asked}).context["boards"]
        assert sum(len(board.community.tiles) for board in boards) == 2 + played
    assert Client().get(url).status_code == 302
    assert Client().get(reverse("reterra:review", args=["NULLEPART"])).status_code == 404


def test_the_rules_credit_the_authors_and_the_gallery_shows_every_tile(client):
    page = text(client.get(reverse("reterra:rules")))
    assert "Eric M. Lang et Ken Gruhl" in page
    assert "non officielle" in page
    assert text(client.get(reverse("reterra:tiles"))).count('class="tile-picture"') == 104


def test_a_proposed_building_is_an_outline_and_each_of_its_choices_has_its_own_name():
    code = tables.open_table()
    tables.play_until(code, "build", where=tables.has_overlapping_sites)
    page = text(browser(tables.active_seat(code)).get(table_url(code)))
    names = re.findall(r'<label for="layer-\d+">.*?</svg>\s*<span>(.*?)</span>', page, re.DOTALL)
    assert len(set(names)) == len(names) > 2
    assert any(name.endswith("<small>site 2 sur 2</small>") for name in names)
    for proposed in re.findall(r'<svg class="ghosts".*?>(.*?)</svg>', page):
        assert set(re.findall(r'<(\w+) class="([\w-]+)"', proposed)) == {("path", "site"), ("path", "site-edge")}


@pytest.mark.parametrize(
    ("spots", "sides"), [([(0, 0)], 4), ([(-1, 0), (0, 0)], 6), ([(0, 0), (0, 1), (1, 0), (1, 1)], 8)]
)
def test_a_sites_outline_has_no_inner_side(spots, sides):
    assert drawing.site(spots).count("M") == 2 * sides


def test_a_table_that_waits_does_not_say_that_anyone_plays():
    code = tables.open_table()
    seat = tables.active_seat(code)
    other = next(each for each in Table.read(code).seats if each != seat)
    for leaving in (other, seat):
        seating.leave(code=code, seat_id=leaving.pk)
    page = text(browser(seat).get(table_url(code)))
    assert "La partie attend</h1>" in page
    assert [words for words in ("joue…", "reprise par un automate") if words in page] == []


def test_a_game_stopped_before_its_first_turn_has_no_winner():
    code = tables.open_table()
    host = Table.read(code).host
    hosting.use_power(code=code, seat_id=host.pk, act="end")
    assert [seat.rank for seat in Table.read(code).seats] == [None, None]
    for address in (table_url(code), links.screen_path(host.game), sheet_of(host.game).get_absolute_url()):
        page = text(browser(host).get(address))
        assert "personne ne gagne" in page
        assert [words for words in ("gagne avec", 'class="winner"') if words in page] == []


@pytest.mark.parametrize("chosen", [{}, {"sides": "orange", "live_seconds": 30}, OWN_CARDS])
def test_a_tables_options_fill_the_form_in_again(chosen):
    options = ReterraOptionsForm.default_options("live", **chosen)
    answers = ReterraOptionsForm().answers(options, "live")
    assert chosen.items() <= answers.items()
    assert ReterraOptionsForm.default_options("live", **answers) == options


def test_a_turn_amended_too_often_can_still_be_finished():
    code = tables.open_table()
    tables.play_until(code, "confirm")
    Game.objects.update(snapshot=snapshot.dump(replace(Table.read(code).state, step=play.MOST_STEPS)))
    client = browser(tables.active_seat(code))
    for move in (moves.TAKE_BACK, moves.TURN_TILE):
        assert "repris trop de fois" in text(post(client, code, move))
    post(client, code, moves.CONFIRM)
    assert Table.read(code).state.turn == 1


def test_a_host_keeps_a_lobbys_cards_that_they_could_not_have_picked():
    code = tables.open_table(pace="live", start=False)
    before = Game.objects.get().options
    Category.objects.update(listed=False)
    Building.objects.update(listed=False)
    client, address = browser(Table.read(code).host), reverse("games:options", args=[code])
    shown = next(form for form in forms_in(client.get(address).text, address) if form.path == address)
    client.post(address, shown.values | {"live_seconds": 30})
    assert Game.objects.get().options == before | {"decision_seconds": 30}
