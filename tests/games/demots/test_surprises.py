from dataclasses import replace

import pytest

from games.demots import rules
from games.demots.rules import surprises
from games.demots.rules.state import Choice, Play
from tests.games.demots.small_town import match_at, where

ROLL = {"type": "roll"}


def drawing(effect, others="a1 d1", *, shields=(), dice=(), **options):
    """Seat 0 has just landed on the SURPRISE square u2."""
    match = match_at(f"u1 {others}", effect=effect, dice=[1, *dice], **options)
    for seat in shields:
        match.state = match.state.with_pawn(seat, shield=True)
    match.play(0, ROLL)
    return match


@pytest.mark.parametrize(
    ("effect", "expected"),
    [
        ({"kind": "forward", "steps": 1}, "u3 a1 d1"),
        ({"kind": "back", "steps": 1}, "u1 a1 d1"),
        ({"kind": "back", "steps": 12}, "P a1 d1"),
        ({"kind": "go_to_street", "street": "a"}, "a1 a1 d1"),
        ({"kind": "go_to_street", "street": "unknown"}, "u2 a1 d1"),
        ({"kind": "go_to_impasse"}, "x2 a1 d1"),
        ({"kind": "swap", "target": "first"}, "d1 a1 u2"),
        ({"kind": "swap", "target": "last"}, "a1 u2 d1"),
        ({"kind": "move_other", "target": "first", "steps": -2}, "u2 a1 a1"),
        ({"kind": "move_other", "target": "last", "steps": 1}, "u2 fork d1"),
        ({"kind": "move_others", "steps": -1}, "u2 P fork"),
    ],
)
def test_a_card_moves_pawns_and_the_square_reached_does_not_trigger(effect, expected):
    match = drawing(effect)
    assert (where(match), match.state.phase, list(match.waiting)) == (expected, "roll", [1])


def test_where_an_effect_leaves_a_choice_the_player_makes_it():
    match = drawing({"kind": "move_other", "target": "chosen", "steps": 1}, "fork d1")
    assert [(move["seat"], move["square"]) for move in match.moves(0)] == [(1, "u1"), (1, "d1"), (1, "x1"), (2, "d2")]
    match.play(0, {"type": "pick", "seat": 1, "square": "x1"})
    assert where(match) == "u2 x1 d1"


def test_pawns_that_one_card_brings_to_the_bar_share_the_win():
    assert rules.outcome(drawing({"kind": "move_others", "steps": 2}, "u3 d1").state).winners == (1, 2)


def test_rolling_again_moves_the_same_pawn():
    match = drawing({"kind": "roll_again"}, dice=[1])
    match.play(0, ROLL)
    assert (where(match), list(match.waiting)) == ("u3 a1 d1", [1])


def test_a_square_reached_by_rolling_again_does_not_trigger():
    match = match_at("fork P P", effect={"kind": "roll_again"}, dice=[2, 1])
    match.play(0, ROLL)
    match.play(0, {"type": "go", "square": "x2"})
    match.play(0, ROLL)
    assert (where(match), match.state.phase) == ("x1 P P", "roll")


def test_a_skipped_turn_is_the_next_one_only():
    match = drawing({"kind": "skip_turn"}, "P P", dice=[2, 2])
    match.play(1, ROLL)
    match.play(2, ROLL)
    assert (list(match.waiting), match.state.pawns[0].skips) == ([1], 0)


@pytest.mark.parametrize(
    ("effect", "shielded"),
    [
        ({"kind": "back", "steps": 3}, 0),
        ({"kind": "go_to_impasse"}, 0),
        ({"kind": "skip_turn"}, 0),
        ({"kind": "swap", "target": "last"}, 0),
        ({"kind": "move_other", "target": "first", "steps": -1}, 2),
    ],
)
def test_a_shield_stops_one_setback(effect, shielded):
    match = drawing(effect, shields=[shielded])
    assert where(match) == "u2 a1 d1"
    assert not any(pawn.shield or pawn.skips for pawn in match.state.pawns)


def test_a_shield_is_not_spent_on_good_news():
    match = drawing({"kind": "forward", "steps": 1}, shields=[0])
    assert (where(match), match.state.pawns[0].shield) == ("u3 a1 d1", True)


def test_a_shield_does_not_stop_a_way_forward_that_its_owner_chose():
    match = match_at("x1 P P", effect={"kind": "forward", "steps": 1})
    match.state = replace(match.state.with_pawn(0, square="fork", shield=True), surprise=0)
    moved = surprises.carry_out(match.state, Choice(0, ("x1",)), Play(match.chance))
    assert (moved.pawns[0].square, moved.pawns[0].shield) == ("x1", True)


def test_a_live_table_waits_for_a_forfeit():
    match = drawing({"kind": "forfeit", "task": "Miaulez."})
    assert match.moves(0) == [{"type": "done"}]
    match.play(0, {"type": "done"})
    assert list(match.waiting) == [1]
