from random import Random

from cards.buildings.powers import Piece, Place, Power, Recipient
from cards.buildings.starter_buildings import LINEUPS, starter_cards
from cards.tiles.starter_tiles import starter_tiles
from cards.tiles.tile import SOURCE_TEXT
from games.reterra.automata.choosing import Level, choose
from games.reterra.automata.matches import last_state
from games.reterra.rules import play
from games.reterra.rules.box import Box
from games.reterra.rules.state import view
from tests.games.reterra.diagrams import BARE, FIRST_IN_ROW, after, card, lay, position

BOXES = [Box.of(starter_tiles(), starter_cards(lineup)) for lineup in LINEUPS]


def wins(level, opponent, games):
    ends = (last_state(BOXES[seed % len(BOXES)], [level, opponent], str(seed)) for seed in range(games))
    return sum(play.outcome(end).winners == (0,) for end in ends)


def best(state):
    return choose(view(state, 0), Level.SEASONED, Random(0))


def test_the_seasoned_automaton_beats_random_play_in_95_games_of_100():
    assert wins(Level.SEASONED, None, 40) >= 38


def test_the_novice_stands_between_the_two():
    assert wins(Level.NOVICE, None, 14) >= 10
    assert wins(Level.SEASONED, Level.NOVICE, 14) >= 11


def test_it_puts_a_source_where_it_can_be_surrounded():
    line = " ".join("F" * 8)
    move = best(position(f"{line}\n{line}", row=[BARE, SOURCE_TEXT]))
    assert (move["tile"], move["place"][1] in (1, 2)) == (FIRST_IN_ROW + 1, True)


def test_it_drops_junk_on_a_relic():
    power = Power(piece=Piece.JUNK, place=Place.AROUND_A_BUILDING, recipient=Recipient.ONE_NEIGHBOUR)
    state = after(position("F1 F1\nF F", "F1 F1\nF F*b", cards=[card(power=power)]), lay((1, 0)))
    assert best(state) == {"type": "power", "seat": 1, "cell": [1, 1]}
