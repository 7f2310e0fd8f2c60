import pytest

from cards.models import Card
from games.chance import Chance
from games.demots import rules
from games.demots.content import content_of
from games.models import Game
from games.services import seating
from games.services.hosting import GAME_POWERS, TABLE_POWERS
from games.table import Table
from tests.games.players import ApiTable

pytestmark = pytest.mark.django_db


def leave(table, seat):
    seating.leave(code=table.code, seat_id=table.seat_id(seat))


def test_only_the_host_has_the_hosts_powers():
    table = ApiTable()
    before, guest = table.play_until("read"), table.browser(1)
    for act in (*TABLE_POWERS, *GAME_POWERS, "last_round", "end_reading", "hide", "next_text"):
        assert table.host(act, by=1, seat=table.seat_id(2)).status_code == 403
        assert "Seul l’hôte" in table.send(guest, 2, {}, page="hote", act=act).text
    assert table.state()["view"]["revision"] == before["view"]["revision"]


def test_the_table_sees_each_act_of_the_host():
    table = ApiTable(4)
    table.play_until("write")
    for act in ("pause", "resume", "extend", "skip", "remove", "last_round"):
        assert table.host(act, seat=table.seat_id(3)).status_code == 200
    page = table.page(table.browser(1))
    for words in ("met la partie en pause", "relance", "du temps en plus", "sans attendre Tom", "retire Tom"):
        assert words in page
    assert table.get(3).status_code == 401


def test_a_double_click_extends_only_once():
    table = ApiTable()
    deadline, host = table.play_until("write")["view"]["deadline"], table.browser(0)
    answers = [table.send(host, 0, {}, page="hote", act="extend", due=int(deadline)).status_code for _ in range(2)]
    assert answers == [200, 409]
    assert table.state()["view"]["deadline"] == pytest.approx(deadline + 60, abs=0.01)


def test_handing_over_moves_the_powers():
    table = ApiTable()
    table.host("hand_over", seat=table.seat_id(2))
    assert [table.host("pause", by=seat).status_code for seat in (0, 2)] == [403, 200]


@pytest.mark.parametrize("phase", ["opening", "roll", "write", "read", "vote"])
def test_the_awaited_player_may_leave_in_any_phase(phase):
    table = ApiTable(4)
    leaver = table.play_until(phase)["view"]["waiting"][0]
    leave(table, leaver)
    seats = table.play_until("finished")["view"]["seats"]
    assert seats[leaver]["rank"] == 4
    assert [seat["presence"] for seat in seats if seat["host"]] == ["present"]


def test_with_fewer_than_three_left_the_table_may_wait_for_a_latecomer():
    table = ApiTable()
    table.play_until("vote")
    leave(table, 0)
    page = table.page(table.browser(1))
    assert all(words in page for words in ("Il manque des joueurs", "Attendre", "Terminer la partie"))
    table.join("Tom")
    assert table.state(3)["view"]["pawns"][3]["kind"] == "start"
    assert table.play_until("finished")["winners"]


def test_a_game_ended_early_does_not_count():
    table = ApiTable()
    leave(table, 2)
    assert table.host("end").json()["status"] == "finished"
    assert not Game.objects.get().counts


def test_stopping_during_a_round_keeps_its_texts_and_drafts():
    table = ApiTable()
    table.play_until("write")
    table.move(0, {"type": "write", "text": "Rendu à temps"})
    table.draft(table.browser(1), 1, "Encore en chantier")
    table.host("end")
    pages = [table.page(table.browser(seat)) for seat in (1, 2)]
    assert [("Rendu à temps" in page, "Encore en chantier" in page) for page in pages] == [(True, True), (True, False)]


def test_an_empty_deck_stops_a_game_from_starting_with_a_message_for_the_admin():
    Card.objects.filter(deck__kind="defi").update(is_active=False)
    table = ApiTable(start=False)
    answer = table.post(f"games/{table.code}/start/", seat=0)
    assert answer.status_code == 409
    assert "Le paquet DÉFI n’a aucune carte" in answer.json()["errors"][0]["message"]
    assert [seat["number"] for seat in table.state()["view"]["seats"]] == [None] * 3


def test_a_locked_table_takes_nobody_new():
    table = ApiTable()
    table.host("lock")
    assert table.join("Tom", plays=False).status_code == 409


def test_a_hidden_text_leaves_everyone_elses_pages():
    table = ApiTable()
    text = table.play_until("vote")["view"]["round"]["texts"][0]
    table.host("hide", text=text["id"])
    other = (text["author"] + 1) % 3
    assert text["text"] not in table.get(other).text
    table.play_until("finished")
    assert text["text"] not in table.page(table.browser(other))


def test_a_stored_log_replays_to_the_stored_state():
    api = ApiTable(4)
    api.play_until("write")
    api.host("skip", seat=api.seat_id(1))
    leave(api, 3)
    api.play_until("finished")
    table = Table.read(api.code)
    chance = Chance(table.game.secret)
    state, _ = rules.setup([False] * 4, content_of(table), table.state.options, chance)
    for entry in [entry for entry in table.game.log.all() if entry.move][1:]:
        if entry.decision:
            state, _ = rules.apply(state, entry.seat_number, entry.move, chance)
        else:
            state, _ = rules.intervene(state, entry.move, chance)
    assert state == table.state
    stored = str([table.game.snapshot, *table.game.log.values("move", "events")])
    assert "Texte n°" not in stored
    assert "Zoé" not in stored
