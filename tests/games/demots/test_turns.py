from dataclasses import replace

import pytest

from games.demots import rules
from games.demots.rules import turns
from games.demots.rules.state import MOST_TURNS, Play
from games.tables.rules import IllegalMove
from tests.games.demots.simulating import Match
from tests.games.demots.small_town import match_at, where

ROLL = {"type": "roll"}


def absence(seat, *, gone=False):
    return {"type": "seat", "seat": seat, "present": False, "gone": gone}


def test_the_highest_opening_roll_starts_and_only_those_tied_roll_again():
    match, dice = Match(3), iter([5, 2, 5, 1, 4])
    match.chance.roll = lambda: next(dice)
    for seat in (0, 1, 2):
        match.play(seat, ROLL)
    assert list(match.waiting) == [0, 2]
    match.play(0, ROLL)
    match.play(2, ROLL)
    assert (match.state.phase, list(match.waiting)) == ("roll", [2])


def test_a_single_destination_needs_no_choice_and_a_plain_square_ends_the_turn():
    match = match_at("P P P", dice=[2])
    match.play(0, ROLL)
    assert (where(match), list(match.waiting)) == ("fork P P", [1])


def test_only_a_square_that_the_die_reaches_can_be_chosen():
    match = match_at("a1 P P", dice=[2])
    match.play(0, ROLL)
    for seat, square in ((0, "u2"), (1, "u1")):
        with pytest.raises(IllegalMove):
            match.play(seat, {"type": "go", "square": square})
    match.play(0, {"type": "go", "square": "u1"})
    assert (match.state.phase, match.state.round.kind) == ("write", "defi")


def test_over_days_the_server_rolls_and_asks_only_for_a_route():
    for seed in range(20):
        match = Match(4, seed=seed, live=False)
        assert {decision.kind for decision in match.waiting.values()} <= {"route", "write", "surprise"}


def test_reaching_the_bar_wins_and_the_others_rank_by_distance_with_leavers_last():
    match = match_at("u3 u1 d1 fork d2", dice=[4])
    match.play(None, absence(4, gone=True))
    match.play(0, ROLL)
    assert rules.outcome(match.state).ranks == {0: 1, 2: 2, 1: 3, 3: 3, 4: 5}


def test_an_absent_players_turn_is_skipped():
    match = match_at("P P P P", dice=[2])
    match.play(None, absence(1))
    match.play(0, ROLL)
    assert list(match.waiting) == [2]


def test_with_fewer_than_three_present_nobody_rolls():
    match = match_at("P P P", live=False)
    match.play(None, absence(1))
    assert (match.waiting, match.state.turn) == ({}, 1)


def test_a_latecomer_starts_on_la_page_blanche():
    match = match_at("u1 u1 u1")
    match.play(None, {"type": "seat", "seat": 3, "present": True, "gone": False})
    assert where(match) == "u1 u1 u1 P"


def test_every_game_ends_after_200_turns_and_the_nearest_pawn_wins():
    match = match_at("P d2 u1", dice=[2])
    match.state = replace(match.state, turn=MOST_TURNS)
    match.play(0, ROLL)
    assert rules.outcome(match.state).winners == (1,)


@pytest.mark.parametrize(("deck", "size"), [("image", 220), ("defi", 110), ("surprise", 110)])
def test_no_card_repeats_before_its_deck_is_used_up(deck, size):
    match, cards = Match(), []
    for _ in range(2 * size):
        match.state, card = turns.draw(match.state, deck, Play(match.chance))
        cards.append(card)
    assert sorted(cards[:size]) == sorted(cards[size:]) == list(range(size))
    assert cards[:size] != cards[size:]
