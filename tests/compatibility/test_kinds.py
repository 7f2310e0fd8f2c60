"""Games written as one `games.kinds.GameKind`, and programs that call its methods."""

from importlib import import_module

import pytest
from games.kinds import KINDS, Description, GameKind, Step, register
from games.rules import Decision, Outcome

from games.tables.services import hosting, playing
from games.tables.services.settling import current_table
from games.tables.table import Table

pytestmark = pytest.mark.django_db


class Countdown(GameKind[int]):
    key, title = "countdown", "Compte à rebours"
    min_players = max_players = 2
    automaton_levels = {"plain": "Automate"}

    def start(self, table):
        return Step(3)

    def dump(self, state):
        return {"left": state}

    def load(self, table):
        return table.game.snapshot["left"]

    def waiting_for(self, state):
        return {(state + 1) % 2: Decision(f"count-{state}", "count", f"count-{state}")}

    def outcome(self, state):
        return None if state else Outcome({0: 1, 1: 2})

    def play(self, table, seat, move):
        return Step(table.state - 1, move=move)

    def absent_move(self, table, seat):
        return {"type": "count"}

    automaton_move = absent_move

    def seat_changed(self, table, seat):
        return None

    def stop(self, table):
        return Step(0)

    def describe(self, table, seat):
        return Description("count", [{"type": "count"}], {"left": table.state})

    def page(self, table, viewer):
        return {}

    def tell(self, table, event):
        return ""

    def automaton_delay(self, table, decision):
        return 0

    def seconds_for(self, table, decision):
        return super().seconds_for(table, decision) + 1


@pytest.fixture(autouse=True)
def _kinds_put_back():
    before = dict(KINDS)
    yield
    for registry in (KINDS, Table.kinds):
        registry.clear()
        registry.update(before)


def practice(kind):
    options = KINDS[kind].options_form.default_options("live")
    return hosting.start_practice(kind=kind, options=options, name="Zoé", guest=None, automata=1, level="")


def test_a_game_of_one_class_is_played_to_its_end():
    register(Countdown())
    seat = practice("countdown")
    table = current_table(seat.game.code)
    assert table.kind.describe(table, seat).view == {"left": 3}
    assert table.deadline_of(table.waiting[0]) - table.game.moved_at == pytest.approx(91)
    for decision in ("count-3", "count-1"):
        table, _played = playing.play_move(code=seat.game.code, seat_id=seat.pk, decision=decision, move={})
    assert (table.game.status, [seat.rank for seat in table.seats]) == ("finished", [1, 2])


def test_the_site_s_games_answer_as_one_object():
    table = current_table(practice("reterra").game.code)
    [number] = table.kind.waiting_for(table.state)
    assert table.kind.describe(table, table.numbered[number]).moves == table.legal_moves(table.numbered[number])
    assert table.kind.poll_seconds(table) == 1
    assert (KINDS["demots"].template, KINDS["demots"].misses_before_away) == ("demots/table.html", 2)


def test_a_change_to_the_reterra_class_reaches_its_tables(monkeypatch):
    register(import_module("games.reterra.kind").Reterra())
    monkeypatch.setattr("games.reterra.kind.Reterra.automaton_delay", lambda *_anything: 0)
    monkeypatch.setattr("games.reterra.kind.Reterra.seconds_for", lambda *_anything: 7)
    table = current_table(practice("reterra").game.code)
    assert table.deadline_of(table.waiting[0]) - table.game.moved_at == pytest.approx(7)
