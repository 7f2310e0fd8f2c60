"""Reterra on the shared tables: the API, deadlines, leavers, content and the final sheet."""

from random import Random

import pytest

from cards.buildings.models import Building, Category
from cards.tiles.models import LandTile
from cards.toolkit.refusals import Refusal
from games.models import Game, LogEntry
from games.reterra.models import FrozenBox
from games.reterra.rules import moves, play, snapshot
from games.reterra.rules.state import scores
from games.reterra.selectors import frozen_box, game_of, sheet_of
from games.tables.chance import Chance
from games.tables.services import hosting, seating
from games.tables.services.settling import current_table, locked_table
from games.tables.table import Table
from scoring.sheets.selectors import results
from tests.games.players import ApiTable
from tests.games.reterra import tables

pytestmark = pytest.mark.django_db


def api_table(players=2, **options):
    table = ApiTable(players, game="reterra", pace="async", **options)
    return table, table.state()["view"]["active"]


def test_an_api_client_finishes_a_game_by_always_posting_one_of_moves():
    (table, _first), random = api_table(3), Random(1)
    while (state := table.state(table.state()["view"]["active"] or 0))["status"] == "playing":
        answer = table.move(state["view"]["you"], random.choice(state["moves"]), state["decision"])
        assert answer.status_code == 200, answer.json()
    assert (state["phase"], state["moves"], state["decision"]) == ("over", [], None)

    game = Game.objects.get(code=table.code)
    sheet = sheet_of(game)
    totals = [community["score"]["total"] for community in state["view"]["communities"]]
    assert [result.total for result in results(sheet=sheet)] == totals
    assert [result.rank for result in results(sheet=sheet)] == [seat["rank"] for seat in state["view"]["seats"]]
    assert state["winners"] == [result.name for result in results(sheet=sheet) if result.rank == 1]
    assert (game.counts, sheet.read_only, game_of(sheet)) == (True, True, game)
    assert table.client.get(state["view"]["sheet"]).status_code == 200


def test_the_api_tells_illegal_stale_and_repeated_moves_apart():
    table, first = api_table()
    state = table.state(first)
    move, decision = state["moves"][0], state["decision"]
    refused = table.move(first, move | {"place": [3, 3]}, decision)
    assert (refused.status_code, "4 tuiles sur 4" in refused.json()["errors"][0]["message"]) == (400, True)
    assert table.move(1 - first, move, decision).status_code == 409
    played = table.move(first, move, decision)
    assert table.move(first, move, decision).json() == played.json()
    assert table.move(first, state["moves"][1], decision).status_code == 409


def test_a_draft_shows_to_nobody_else_and_can_be_taken_back():
    table, first = api_table()
    before, mine = table.state(1 - first), table.state(first)
    secret = mine["view"]["hand"][0]["tile"]
    drafted = table.move(first, next(move for move in mine["moves"] if move.get("tile") == secret)).json()
    assert moves.TAKE_BACK not in drafted["moves"]
    now = table.state(1 - first)
    assert now["view"].pop("revision") > before["view"].pop("revision")
    assert now == before
    assert table.move(first, moves.TAKE_BACK).json()["moves"] == mine["moves"]


def test_nobody_can_mark_their_own_turn_as_played_in_their_absence():
    table, first = api_table()
    tables.play_until(table.code, "confirm")
    assert table.move(first, moves.CONFIRM | {"stood_in": True}).status_code == 400


def test_at_the_deadline_the_draft_is_finished_and_the_turn_is_marked():
    code = tables.open_table()
    first = tables.active_view(code)
    move = moves.legal_moves(first)[-2]
    tables.play(code, move)
    with tables.days_later(2):
        state = current_table(code).state
    laid = state.communities[first.seat].tiles[-1]
    assert moves.tile_move(laid.tile, laid.place, laid.turns) == move
    assert [turn.stood_in for turn in state.past] == [True]


def test_a_leaver_is_replaced_by_an_automaton_and_ranks_last_whatever_it_scores():
    code = tables.open_table()
    seating.leave(code=code, seat_id=Table.read(code).numbered[1].pk)
    while current_table(code).is_playing:
        tables.play(code, moves.legal_moves(tables.active_view(code))[-1])
    table = Table.read(code)
    stayer, leaver = scores(table.state.communities)
    assert leaver.total > stayer.total
    assert [seat.rank for seat in table.seats] == [result.rank for result in results(sheet=sheet_of(table.game))]
    assert [seat.rank for seat in table.seats] == [1, 2]

    state = play.setup(2, table.state.box, Chance(table.game.secret))
    for entry in LogEntry.objects.filter(game=table.game).exclude(move={}):
        move = dict(entry.move)
        if move["type"] == "forfeit":
            state = play.set_forfeit(state, entry.seat_number, move["gone"])
        else:
            stood_in = move.pop("stood_in", False)
            state, _events = play.apply(state, entry.seat_number, move, stood_in=stood_in)
    assert snapshot.dump(state) == table.game.snapshot


def test_a_leaver_who_comes_back_no_longer_ranks_last():
    code = tables.open_table(3)
    seat = Table.read(code).numbered[2]
    seating.leave(code=code, seat_id=seat.pk)
    assert Table.read(code).state.forfeits == {2}
    seating.sit_down(code=code, seat_id=seat.pk)
    assert Table.read(code).state.forfeits == set()


def test_an_automaton_fills_a_seat_and_is_named_as_one_on_the_sheet():
    code = tables.open_table(1, start=False)
    host = Table.read(code).host
    with locked_table(code) as table:
        seating.add_automaton(table, "seasoned")
    hosting.use_power(code=code, seat_id=host.pk, act="start")
    tables.play_until(code, "confirm", from_round=3)
    game = hosting.use_power(code=code, seat_id=host.pk, act="end").game
    assert [result.name for result in results(sheet=sheet_of(game))] == ["Zoé", "Azerty (automate)"]
    assert not any(turn.stood_in for turn in Table.read(code).state.past)
    assert len(Table.read(code).state.communities[0].tiles) == 3, "a stopped game drops the draft"
    assert not game.counts


def test_an_erased_name_leaves_the_sheet():
    table = Table.read(tables.open_table())
    hosting.use_power(code=table.game.code, seat_id=table.host.pk, act="end")
    seating.erase_name(table.numbered[1])
    assert list(sheet_of(table.game).entries.values_list("name", flat=True)) == ["Zoé", ""]


def test_editing_or_deleting_content_changes_no_game_and_games_share_their_box():
    code = tables.open_table()
    tables.open_table(secret="another")
    before = Table.read(code).state.box.to_json()
    LandTile.objects.update(plots="F F / F F")
    Category.objects.all().delete()
    Building.objects.all().delete()
    frozen_box.cache_clear()
    assert Table.read(code).state.box.to_json() == before
    assert FrozenBox.objects.count() == 1


def test_a_game_does_not_start_without_enough_tiles():
    LandTile.objects.filter(number__gt=60).update(in_play=False)
    with pytest.raises(Refusal, match="À 3 joueurs, il faut 3 tuiles de départ et 59 autres"):
        tables.open_table(3)
    assert Table.read(tables.open_table(2)).is_playing


def test_the_api_takes_a_category_or_five_cards():
    own = ["rucher:orange", "lavoir:violet", "guinguette:orange", "ferraillerie:violet", "grande-halle:orange"]
    table, _first = api_table(category="custom", **{f"card_{n}": value for n, value in enumerate(own, 1)})
    assert [f"{card['key']}:{card['colour']}" for card in table.state()["view"]["cards"]] == own
    table, _first = api_table(category=Category.objects.get(name="Beaux jours").pk, sides="orange")
    assert {card["colour"] for card in table.state()["view"]["cards"]} == {"orange"}


@pytest.mark.parametrize(
    "options",
    [
        {"category": "x"},
        {"category": [1]},
        {"category": "custom"},
        {"sides": "vert"},
        {"card_1": "grande-halle:violet"},
    ],
)
def test_the_api_refuses_bad_options(client, options):
    body = {"game": "reterra", "name": "Zoé", "pace": "live", "options": options}
    assert client.post("/api/v1/games/", body, "application/json").status_code == 400
