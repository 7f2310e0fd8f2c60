import re
from importlib import import_module

import pytest
from django.apps import apps

from cards.models import Card, Deck
from games.demots import rules
from games.demots.content import content_of
from games.models import Game, LogEntry, Seat
from games.tables.chance import Chance
from games.tables.services import seating
from games.tables.services.hosting import GAME_POWERS, TABLE_POWERS
from games.tables.table import Table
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


@pytest.mark.parametrize("game", ["demots", "reterra"])
def test_a_game_stopped_before_any_move_has_no_winner(game):
    table = ApiTable(game=game)
    state = table.host("end").json()
    assert (state["status"], state["winners"]) == ("finished", [])
    browser = table.browser(1)
    assert not re.search("remporte|l’emporte|victoire", table.page(browser) + browser.get("/mes-parties/").text)


def test_a_game_stopped_later_is_won_as_it_stands():
    table = ApiTable()
    table.play_until("write")
    state = table.host("end").json()
    pawns, seats = state["view"]["pawns"], state["view"]["seats"]
    nearest = min(pawn["distance"] for pawn in pawns)
    assert state["winners"] == [seats[pawn["seat"]]["name"] for pawn in pawns if pawn["distance"] == nearest]


def test_whoever_opened_the_table_takes_it_back_and_cannot_be_shut_out():
    table = ApiTable()
    table.host("hand_over", seat=table.seat_id(2))
    assert [table.host(act, by=2, seat=table.seat_id(0)).status_code for act in ("remove", "reissue")] == [409, 409]
    assert table.host("take_back", by=1).status_code == 403
    opener = table.browser(0)
    assert ['value="take_back"' in table.page(browser) for browser in (opener, table.browser(1))] == [True, False]
    table.send(opener, 0, {}, page="hote", act="take_back")
    assert [table.host("pause", by=seat).status_code for seat in (2, 0)] == [403, 200]


def test_skipping_a_player_moves_none_of_the_hosts_buttons():
    table = ApiTable()
    table.play_until("write")
    host = table.browser(0)
    before = re.findall(r'name="act" value="(\w+)"', table.page(host))
    table.host("skip", seat=table.seat_id(1))
    assert re.findall(r'name="act" value="(\w+)"', table.page(host)) == before


def test_what_the_host_cannot_undo_asks_first_even_without_javascript():
    table = ApiTable(4)
    table.play_until("read")
    host = table.browser(0)
    asking = set(re.findall(r'</noscript>\s*<button [^>]*value="(\w+)"[^>]*data-confirm', table.page(host)))
    assert asking == {"end", "end_reading", "hand_over", "hide", "last_round", "reissue", "remove"}
    form = {"act": "remove", "seat": table.seat_id(3), "question": "Retirer Tom ?"}
    asked = host.post(f"/t/{table.code}/hote/", form).text
    assert ("Retirer Tom ?" in asked, table.get(3).status_code) == (True, 200)
    host.post(f"/t/{table.code}/hote/", dict(re.findall(r'name="(act|seat|question)" value="([^"]*)"', asked)))
    assert table.get(3).status_code == 401


def test_a_lobby_whose_deck_was_deleted_starts_with_the_default_one():
    deck = Deck.objects.create(kind="defi", name="Noël", listed=True)
    Card.objects.create(deck=deck, text="Écrivez au père Noël.")
    table = ApiTable(start=False, defi_decks=[deck.pk])
    deck.delete()
    assert table.post(f"games/{table.code}/start/", seat=0).status_code == 200
    assert "Un paquet choisi n’est plus disponible" in table.page(table.browser(1))


def test_acts_that_can_be_repeated_without_end_do_not_grow_the_log():
    table = ApiTable()
    decision, author = table.play_until("write")["decision"], table.browser(1)
    table.move(1, {"type": "write", "text": "Rendu"})
    heir, sizes = table.seat_id(2), []
    for version in range(1, 9):
        for act in ("lock", "unlock", "pause", "resume", "extend", "hand_over", "take_back"):
            assert table.host(act, seat=heir).status_code == 200
        table.draft(author, 1, f"En retard {version}", version=version, decision=decision)
        sizes.append(LogEntry.objects.count())
    assert sizes[0] < sizes[4] == sizes[7]
    assert all(words in table.page(author) for words in ("En retard 8", "rouvre la table"))
    # A long opening can push these out of the lines that the page shows.
    told = [event.get("act") for events in LogEntry.objects.values_list("events", flat=True) for event in events]
    assert told.count("joined") == 3


def test_nobody_leaves_and_comes_back_without_end(monkeypatch):
    monkeypatch.setattr(seating, "MOST_RETURNS", 2)
    table = ApiTable(4)
    browser, answers = table.browser(3), []
    for _ in range(3):
        leave(table, 3)
        answers.append(table.send(browser, 3, {}, page="prendre-place").status_code)
    assert answers == [200, 200, 409]


def test_an_upgrade_finds_each_tables_opener_and_takes_back_unplayed_wins():
    unplayed, played = ApiTable(), ApiTable()
    played.play_until("write")
    for table in (unplayed, played):
        table.host("hand_over", seat=table.seat_id(1))
        table.host("end", by=1)
    seating.open_rematch(code=played.code, seat_id=played.seat_id(2))
    right = list(Seat.objects.values_list("opened_table", "rank"))
    Seat.objects.update(opened_table=False)
    Seat.objects.filter(game__code=unplayed.code).update(rank=1)
    migration = import_module("games.migrations.0003_openers_and_unplayed_games")
    for operation in migration.Migration.operations:
        operation.code(apps, None)
    assert list(Seat.objects.values_list("opened_table", "rank")) == right


def marks_in_the_race(table):
    race = table.page(table.browser(0)).partition('class="race bare"')[2].partition("</ul>")[0]
    return ["done" if "✓" in row else "skipped" if "n’attend plus" in row else "" for row in race.split("<li")[1:]]


def test_a_skipped_player_is_not_ticked_as_done_in_that_phase():
    table = ApiTable(4)
    table.play_until("write")
    table.move(1, {"type": "write", "text": "Rendu"})
    table.host("skip", seat=table.seat_id(2))
    assert marks_in_the_race(table) == ["", "done", "skipped", ""]
    table.play_until("vote")
    table.move(2, table.state(2)["moves"][0])
    table.host("skip", seat=table.seat_id(3))
    assert marks_in_the_race(table) == ["", "", "done", "skipped"]


def test_a_skipped_player_is_not_ticked_however_long_the_phase():
    table = ApiTable(4)
    table.play_until("write")
    table.host("skip", seat=table.seat_id(2))
    for act in ["pause", "resume"] * 25:
        table.host(act)
    assert marks_in_the_race(table) == ["", "", "skipped", ""]


def test_a_skipped_writer_is_not_ticked_in_a_veillees_roll_call():
    table = ApiTable(4, game="veillee")
    table.move(1, {"type": "write", "text": "Rendu"})
    table.host("skip", seat=table.seat_id(2))
    roll_call = table.page(table.browser(0)).partition('class="roll-call bare"')[2].partition("</ul>")[0]
    assert re.findall(r'is-done"><bdi>(\w+)', roll_call) == ["Noé"]


@pytest.mark.parametrize("start", [False, True])
def test_no_button_takes_the_place_of_those_of_a_removed_player(start):
    table = ApiTable(5, start=start)

    def buttons():
        rows = table.page(table.browser(0)).partition('class="host-seats bare"')[2].partition("</ul>")[0]
        return re.findall(r'name="act" value="(\w+)"[^>]*?( disabled)?>', rows)

    before = buttons()
    table.host("remove", seat=table.seat_id(1))
    after = buttons()
    assert [act for act, _disabled in after] == [act for act, _disabled in before]
    assert [bool(disabled) for act, disabled in after if act == "remove"] == [True, False, False, False]
