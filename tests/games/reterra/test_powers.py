import pytest

from cards.buildings.land import Terrain
from cards.buildings.powers import Piece, Place, Power, Recipient
from games.reterra.rules.moves import CONFIRM, TAKE_BACK, power_move, power_targets
from games.reterra.rules.state import view
from scoring import notation
from tests.games.reterra.diagrams import after, card, draw, lay, legal, position, rows

MINE = "F1 F1\nF F"


def acting(*diagrams, piece=Piece.RELIC, place=Place.AROUND_THIS_BUILDING, **power):
    """Seat 0 has just laid a bare desert tile under its community, and its powers begin."""
    state = position(*diagrams, cards=[card(power=Power(piece=piece, place=place, **power))])
    return after(state, lay((max(row for row, _column in state.communities[0].places) + 1, 0)))


def lit(state, seat=0):
    seen = view(state, 0)
    spots = [spot for recipient, spot in power_targets(seen) if recipient == seat] if seen.tasks else []
    return draw(seen.communities[seat], spots)


def junk_counts(state):
    return [sum(cell.junk for cell in each.cells.values()) for each in view(state, 0).communities]


def test_around_means_on_an_empty_cell_even_a_printed_one_or_a_source():
    state = acting("""
        F+  F*b  S S
        F1  F1   S S
        Fo  F@   Fx F
        F   F    F  F
    """)
    assert lit(state)[:3] == rows("""
        #   #    #  S
        F1  F1   #  S
        Fo  F@   Fx F
    """)


def test_a_power_may_leave_out_diagonals_or_ask_for_a_terrain():
    land = "F1 F1 H H\nE H H H"
    assert lit(acting(land, diagonals=False))[:2] == rows("F1 F1 # H\n# # H H")
    assert lit(acting(land, terrain=Terrain.GRASS))[:2] == rows("F1 F1 # H\nE # # H")


def test_junk_covers_relics_and_tokens_but_nothing_else():
    theirs = "F1 F1 Fo F\nF@ F*t Fx F"
    state = acting(MINE, theirs, piece=Piece.JUNK, place=Place.AROUND_A_BUILDING, recipient=Recipient.ONE_NEIGHBOUR)
    assert lit(state, 1) == rows("F1 F1 # F\nF@ # Fx F")
    assert lit(after(state, power_move((1, (0, 2)))), 1) == rows("F1 F1 Fox F\nF@ F*t Fx F")


@pytest.mark.parametrize(("players", "expected"), [(2, [0, 2]), (3, [0, 2, 2]), (4, [0, 2, 0, 2])])
def test_each_neighbour_is_hit_once_and_nobody_else(players, expected):
    power = {"piece": Piece.JUNK, "place": Place.AROUND_A_BUILDING, "recipient": Recipient.EACH_NEIGHBOUR}
    state = acting(*[MINE] * players, count=2, **power)
    assert (junk_counts(state), legal(state)) == (expected, [CONFIRM])


def test_all_the_pieces_go_to_the_one_neighbour_who_got_the_first():
    power = {"piece": Piece.JUNK, "place": Place.AROUND_A_BUILDING, "recipient": Recipient.ONE_NEIGHBOUR}
    state = acting(*[MINE] * 4, count=9, **power)
    assert {move["seat"] for move in legal(state)} == {1, 3}
    assert junk_counts(after(state, power_move((3, (1, 0))))) == [0, 0, 0, 2]


def test_junk_reaches_the_table_only_once_confirmed():
    state = acting(MINE, MINE, piece=Piece.JUNK, place=Place.AROUND_A_BUILDING, recipient=Recipient.ONE_NEIGHBOUR)
    drafted = after(state, legal(state)[0])
    assert view(drafted, 1) == view(after(drafted, TAKE_BACK, TAKE_BACK), 1)
    assert draw(after(drafted, CONFIRM).communities[1]) == rows("F1 F1\nFx F")


def test_a_power_with_no_real_choice_runs_by_itself():
    assert lit(acting("F1 F1\nF@ F"))[:2] == rows("F1 F1\nF@ Fo")
    assert lit(acting(MINE, count=3))[:2] == rows("F1 F1\nFo Fo")
    assert legal(acting("F1 F1\nF@ Fx")) == [CONFIRM]


def test_inhabitants_around_inhabitants_stay_a_choice_since_each_opens_new_cells():
    state = acting("F1 F1\nF@ F", piece=Piece.INHABITANT, place=Place.AROUND_AN_INHABITANT, count=3)
    assert len(legal(state, "power")) == 3
    assert [3, 0] in [move["cell"] for move in legal(after(state, power_move((0, (2, 0)))))]


def test_copies_add_up_and_a_full_building_takes_no_more():
    state = acting("F1 F1\nF2@ F2@", piece=Piece.INHABITANT, place=Place.ON_THIS_BUILDING, count=2, capacity=3)
    assert lit(state)[:2] == rows("F1@ F1@\nF2@@ F2@")


def test_the_owner_picks_the_building_that_gets_the_inhabitant():
    state = acting("F1 F1\nF2 F2", piece=Piece.INHABITANT, place=Place.ON_A_BUILDING)
    assert [move["cell"] for move in legal(state)] == [[0, 0], [1, 0]]


def test_a_crowd_stays_small_enough_for_the_notation():
    state = acting(MINE, piece=Piece.INHABITANT, place=Place.ON_THIS_BUILDING, count=200)
    grid = view(state, 0).mine.grid
    assert notation.parse(notation.to_text(grid), notation.finder(state.box.cards)) == grid


@pytest.mark.parametrize(
    ("timing", "expected"),
    [
        ({}, [0, 1, 1]),
        ({"at_once": True}, [1, 1, 1]),
        ({"each_turn": True}, [0, 1, 2]),
        ({"at_once": True, "each_turn": True}, [1, 2, 3]),
    ],
)
def test_a_power_starts_on_the_next_turn_unless_its_card_says_otherwise(timing, expected):
    power = Power(piece=Piece.INHABITANT, place=Place.ON_THIS_BUILDING, **timing)
    state = after(position("F F\nF F", cards=[card(power=power)], row=["H+ H+ / H H"]), lay((0, 1)))
    crowds = []
    for _turn in range(3):
        state = after(state, legal(state)[0], CONFIRM)
        crowds.append(state.communities[0].inhabitants_on([(0, 2), (0, 3)]))
        state = after(state, legal(state)[0], CONFIRM)
    assert crowds == expected
