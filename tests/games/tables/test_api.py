import json

import pytest
from django.core.management import call_command

from games.models import Game, Seat
from tests.games.players import NAMES, ApiTable

pytestmark = pytest.mark.django_db


def codes(answer):
    return answer.status_code, [error["code"] for error in answer.json()["errors"]]


@pytest.mark.parametrize(
    ("players", "pace", "options"),
    [(3, "live", {}), (8, "async", {}), (4, "async", {"async_hourglass": 180}), (4, "live", {"anonymous": True})],
)
def test_posting_one_of_the_moves_for_every_seat_finishes_a_game(players, pace, options):
    last = ApiTable(players, pace=pace, **options).play_until("finished")
    assert last["winners"]
    assert set(last["winners"]) <= set(NAMES[:players])
    assert (last["decision"], last["moves"]) == (None, [])
    assert Game.objects.get().counts


def test_a_lobby_has_the_contracts_keys():
    state = ApiTable(start=False).state(1)
    assert state | {"view": None} == {
        "status": "lobby",
        "phase": "lobby",
        "decision": None,
        "moves": [],
        "winners": [],
        "view": None,
    }


def test_refusals_have_the_contracts_statuses():
    table = ApiTable(2, start=False)
    start = f"games/{table.code}/start/"
    assert codes(table.post(start, seat=0)) == (409, ["too_few_players"])
    assert codes(table.post(start, seat=1)) == (403, ["forbidden"])
    assert codes(table.post(start)) == (401, ["bad_token"])
    assert codes(table.post("games/NULLEPART/seats/", {"name": "Léa"})) == (404, ["not_found"])
    for name in NAMES[2:]:
        table.join(name)
    assert codes(table.join("Neuvième")) == (409, ["full"])
    assert table.post(start, seat=0).status_code == 200
    assert codes(table.post(start, seat=0)) == (409, ["started"])


def test_a_token_opens_only_its_own_table_and_is_stored_hashed():
    table, other = ApiTable(), ApiTable()
    assert table.get(None, Authorization=f"Bearer {other.tokens[0]}").status_code == 401
    assert table.get(None, Authorization="Bearer ").status_code == 401
    assert table.tokens[0] not in json.dumps(list(Seat.objects.values()))


def test_an_unchanged_state_answers_304():
    table = ApiTable()
    tag = table.get(1)["ETag"]
    assert table.get(1, **{"If-None-Match": tag}).status_code == 304
    table.move(0, {"type": "roll"})
    assert table.get(1, **{"If-None-Match": tag}).status_code == 200


def test_repeating_a_move_changes_nothing_and_another_answer_is_stale():
    table = ApiTable()
    decision = table.play_until("write")["decision"]
    first = table.move(0, {"type": "write", "text": "Un"}, decision)
    again = table.move(0, {"type": "write", "text": "Un"}, decision)
    assert (again.status_code, again.json()) == (200, first.json())
    assert codes(table.move(0, {"type": "write", "text": "Deux"}, decision)) == (409, ["stale"])
    assert codes(table.move(1, {"type": "roll"}, "roll-999")) == (409, ["stale"])
    assert table.state(0)["view"]["round"]["your_text"] == "Un"


@pytest.mark.parametrize(
    "move",
    [{"type": "fly"}, {"type": "write", "text": 3}, {"type": "write", "text": "é" * 4001}, {}, [], None, {"type": []}],
)
def test_an_illegal_move_is_refused_and_leaves_the_decision_open(move):
    table = ApiTable()
    decision = table.play_until("write")["decision"]
    assert table.move(0, move).status_code == 400
    assert table.state(0)["decision"] == decision


def test_a_text_keeps_its_line_breaks_up_to_4000_characters():
    table = ApiTable()
    table.play_until("write")
    answer = table.move(0, {"type": "write", "text": "a\r\n\r\n  b\x00\ud800" + "🦊" * 3994})
    assert answer.json()["view"]["round"]["your_text"] == "a\n\n  b" + "🦊" * 3994


@pytest.mark.parametrize(
    "body",
    [
        {"game": "chess", "name": "Zoé"},
        {"game": "demots", "name": " \u200b"},
        {"game": "demots", "name": "Z" * 31},
        {"game": "demots", "name": "Zoé", "options": {"level": 9}},
        {"game": "demots", "name": "Zoé", "options": {"levle": 1}},
        ["demots"],
    ],
)
def test_a_bad_new_game_is_refused_whole(client, body):
    answer = client.post("/api/v1/games/", body, "application/json")
    assert answer.status_code == 400
    assert answer.json()["errors"][0]["message"]
    assert not Game.objects.exists()


def test_the_schema_describes_the_contracts_calls(tmp_path):
    call_command("spectacular", "--validate", "--fail-on-warn", "--format=openapi-json", file=tmp_path / "schema")
    paths = json.loads((tmp_path / "schema").read_text())["paths"]
    assert {f"/api/v1/games/{{code}}/{call}" for call in ("", "seats/", "start/", "moves/")} <= set(paths)
