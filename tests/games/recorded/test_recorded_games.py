"""A change to the rules or the dice that would alter a game already played shows here."""

import json
from pathlib import Path

import pytest

from games.tables.table import Table
from tests.games.players import NAMES, ApiTable
from tests.games.recorded import records

RECORDED = {path.stem: json.loads(path.read_text("utf-8")) for path in sorted(Path(__file__).parent.glob("*.json"))}


@pytest.mark.parametrize("name", RECORDED)
def test_a_recorded_game_replays_to_its_result(name):
    assert RECORDED[name]["result"]["ranks"]
    assert records.replay(RECORDED[name]) == RECORDED[name]["result"]


def test_each_kind_of_game_is_recorded():
    setups = {game: [one["setup"] for one in RECORDED.values() if one["game"] == game] for game in records.GAMES}
    paces = {(setup["options"]["live"], setup["options"]["anonymous"]) for setup in setups["demots"]}
    assert paces >= {(True, False), (False, False), (True, True)}
    assert any(len(setup["automata"]) > 8 for setup in setups["veillee"])
    assert {setup["players"] for setup in setups["reterra"]} >= {2, 4}


@pytest.mark.django_db
@pytest.mark.parametrize(("game", "phase"), [("demots", "vote"), ("reterra", "confirm"), ("veillee", "vote")])
def test_a_new_record_replays_and_holds_no_name_text_or_code(game, phase):
    api = ApiTable(game=game)
    api.play_until(phase)
    if game != "reterra":
        assert api.join(NAMES[3]).status_code == 201
    else:
        [seat] = Table.read(api.code).waiting
        assert api.move(seat, {"type": "confirm"}).status_code == 200
    api.host("end")
    text = records.as_text(records.record(Table.read(api.code)))
    assert records.replay(json.loads(text)) == json.loads(text)["result"]
    assert [word for word in (*NAMES, "Texte n°", api.code) if f'"{word}' in text] == []
