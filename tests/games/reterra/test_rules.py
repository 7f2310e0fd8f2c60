from dataclasses import replace

import pytest

from cards.buildings.starter_buildings import LINEUPS, starter_cards
from cards.tiles.starter_tiles import starter_tiles
from cards.tiles.tile import SOURCE_TEXT
from games.reterra.rules import play
from games.reterra.rules.box import Box
from games.reterra.rules.moves import CONFIRM, PASS, REPLACE, TAKE_BACK, TURN_TILE
from games.reterra.rules.state import scores, view
from games.tables.chance import Chance
from games.tables.rules import IllegalMove
from tests.games.reterra.diagrams import (
    BARE,
    FIRST_IN_HAND,
    FIRST_IN_PILE,
    FIRST_IN_ROW,
    after,
    card,
    draw,
    lay,
    legal,
    position,
    rows,
)

BOX = Box.of(starter_tiles(), starter_cards(LINEUPS[0]))


def refusal(state, move, seat=0):
    with pytest.raises(IllegalMove) as raised:
        play.apply(state, seat, move)
    return str(raised.value)


def sites(state):
    return sorted(move["cells"] for move in legal(state, "build"))


@pytest.mark.parametrize("players", [2, 3, 4])
def test_each_player_starts_with_a_start_tile_and_three_secret_tiles(players):
    state = play.setup(players, BOX, Chance("a"))
    in_order = [state.communities[(state.first + step) % players] for step in range(players)]
    assert [[laid.tile for laid in community.tiles] for community in in_order] == [[1], [2], [3], [4]][:players]
    assert [len(hand) for hand in state.hands] == [3] * players
    assert (len(state.row), len(state.pile)) == (5, 100 - 5 - 3 * players)


def test_the_first_player_is_drawn_by_lot():
    assert {play.setup(4, BOX, Chance(str(secret))).first for secret in range(40)} == {0, 1, 2, 3}


def test_a_tile_goes_along_a_whole_edge():
    state = position("F F\nF F")
    assert state.communities[0].open_places == [(-1, 0), (0, -1), (0, 1), (1, 0)]
    assert refusal(state, lay((1, 1))) == refusal(state, lay((0, 0))) == "place"


def test_a_community_stays_within_four_tiles_wherever_it_grows():
    state = position("F F\nF F")
    for column in (-1, 1, -2):
        state = after(state, lay((0, column), tile=state.row[0]), CONFIRM)
        state = after(state, legal(state)[0], CONFIRM)
    assert state.communities[0].open_places == [(row, column) for row in (-1, 1) for column in (-2, -1, 0, 1)]
    assert refusal(state, lay((0, 2), tile=state.row[0])) == "place"


def test_a_tile_turns_clockwise():
    state = after(position("F F\nF F", row=["A+ H / E D"]), lay((0, 1), turns=1))
    assert draw(view(state, 0).mine) == rows("""
        F F E A+
        F F D H
    """)


def test_turns_that_look_alike_are_offered_once():
    state = position("F F\nF F", row=["A H / E D", "A H / H A", SOURCE_TEXT])
    turns = [{m["turns"] for m in legal(state) if m["tile"] == FIRST_IN_ROW + at} for at in range(3)]
    assert turns == [{0, 1, 2, 3}, {0, 1}, {0}]


def test_the_row_is_refilled_and_a_secret_tile_is_not():
    state = position("F F\nF F", row=[BARE, BARE])
    from_row = after(state, lay((0, 1)), CONFIRM)
    from_hand = after(state, lay((0, 1), tile=FIRST_IN_HAND), CONFIRM)
    assert (from_row.row, from_row.hands) == ((FIRST_IN_PILE, FIRST_IN_ROW + 1), state.hands)
    assert (from_hand.row, from_hand.pile, from_hand.hands[0]) == (state.row, state.pile, ())


def test_anothers_secret_tile_is_refused_like_a_tile_that_does_not_exist():
    state = position("F F\nF F")
    assert {refusal(state, lay((0, 1), tile=tile)) for tile in (FIRST_IN_HAND + 1, FIRST_IN_PILE, 9999)} == {"tile"}


def test_two_sources_go_under_the_pile_once_a_turn_and_for_good():
    state = after(position("F F\nF F", row=[SOURCE_TEXT, BARE, *[SOURCE_TEXT] * 3]), REPLACE)
    assert state.row == (FIRST_IN_PILE, 101, FIRST_IN_PILE + 1, 103, 104)
    assert state.pile[-2:] == (100, 102)
    assert refusal(state, REPLACE) == "replace"
    assert refusal(state, TAKE_BACK) == "nothing_to_take_back"
    assert legal(after(state, lay((0, 1), tile=101), TAKE_BACK), "replace") == []
    assert legal(after(state, lay((0, 1), tile=101), CONFIRM), "replace") == [REPLACE]


def test_one_source_cannot_be_replaced():
    assert refusal(position("F F\nF F", row=[SOURCE_TEXT, BARE]), REPLACE) == "replace"


def test_a_building_covers_gears_of_one_terrain_and_touches_the_new_tile():
    state = position("F+ F+\nH  H+", cards=[card("##")], row=["F+ A+ / F A"])
    assert sites(after(state, lay((0, 1)))) == [[[0, 1], [0, 2]]]


@pytest.mark.parametrize("taken", ["F+@", "F+o", "F+x"])
def test_a_covered_gear_is_not_free(taken):
    assert sites(after(position(f"F {taken}\nF F", cards=[card("##")], row=["F+ F / F F"]), lay((0, 1)))) == []


def test_a_shape_may_be_turned_and_flipped():
    state = position("F F+\nF F+", cards=[card("###/#..")], row=["F+ F+ / F+ F+"])
    assert sites(after(state, lay((0, 1)))) == [
        [[0, 1], [0, 2], [0, 3], [1, 1]],
        [[0, 1], [0, 2], [0, 3], [1, 3]],
        [[0, 1], [1, 1], [1, 2], [1, 3]],
        [[0, 3], [1, 1], [1, 2], [1, 3]],
    ]


def test_the_supply_is_shared_and_runs_out():
    for supply, expected in ((2, 1), (1, 0)):
        state = position("F F\nF F", "F1+ F1+\nF F", cards=[card(supply=supply)], row=["H+ H+ / H H"])
        assert len(sites(after(state, lay((0, 1))))) == expected


def test_an_inhabitant_goes_on_a_gear_of_the_new_tile_and_ends_the_building_step():
    state = after(position("F+ F\nF F", row=["H H+ / H H"]), lay((0, 1)))
    assert legal(state) == [{"type": "inhabitant", "cell": [0, 3]}, PASS]
    assert refusal(state, {"type": "inhabitant", "cell": [0, 0]}) == "inhabitant"
    assert legal(after(state, legal(state)[0])) == [CONFIRM]


def test_a_draft_is_taken_back_step_by_step_and_no_decision_comes_twice():
    states = [position("F F\nF F", row=["H+ H / H H"])]
    for move in (lay((0, 1)), {"type": "inhabitant", "cell": [0, 2]}, TAKE_BACK, TAKE_BACK):
        states.append(after(states[-1], move))
    assert view(states[3], 0) == view(states[1], 0)
    assert view(states[4], 0).communities == states[0].communities
    decisions = [play.waiting_for(state)[0] for state in states]
    assert (len({each.id for each in decisions}), len({each.clock for each in decisions})) == (5, 1)


def test_turning_the_laid_tile_takes_back_what_stood_on_it():
    state = after(position("F F\nF F", row=["H+ H / H H"]), lay((0, 1)), {"type": "inhabitant", "cell": [0, 2]})
    assert draw(view(after(state, TURN_TILE), 0).mine) == rows("F F H H+\nF F H H")


def test_steps_come_in_order_and_in_turn():
    state = position("F F\nF F")
    assert refusal(state, CONFIRM) == refusal(state, PASS) == refusal(state, lay((0, 1)), seat=1) == "not_now"
    assert refusal(after(state, lay((0, 1))), TAKE_BACK, seat=1) == "nothing_to_take_back"


def ranks(*diagrams, forfeits=()):
    state = replace(play.stop(position(*diagrams, cards=[card()])), forfeits=frozenset(forfeits))
    return [score.total for score in scores(state.communities)], list(play.outcome(state).ranks.values())


def test_a_tie_goes_to_the_most_buildings_and_is_otherwise_shared():
    assert ranks("F@ F@\nF F", "F1 F1\nF F", "F*b F*t\nF F") == ([2, 2, 2], [2, 1, 2])


def test_whoever_left_ranks_last():
    assert ranks("F@ F@\nF F", "F@ F\nF F", "F F\nF F", forfeits=[0]) == ([2, 1, 0], [3, 1, 2])
