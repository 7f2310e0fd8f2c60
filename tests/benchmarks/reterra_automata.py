"""How strong Reterra's automata are in two-player games, and how long the stronger one takes over a turn.

python -m tests.benchmarks.reterra_automata [GAMES]
"""

import statistics
import sys
import time
from collections import Counter

from cards.buildings.starter_buildings import LINEUPS, starter_cards
from cards.tiles.starter_tiles import starter_tiles
from games.reterra.automata.choosing import Level
from games.reterra.automata.matches import states
from games.reterra.rules import play
from games.reterra.rules.box import Box
from games.reterra.rules.state import scores

BOXES = [Box.of(starter_tiles(), starter_cards(lineup)) for lineup in LINEUPS]


def timed_game(box, levels, seed):
    """The last state, and the processor time of each of seat 0's turns."""
    spent, game = Counter(), states(box, levels, seed)
    state = next(game)
    while (seat := state.active) is not None:
        turn, start = state.turn, time.process_time()
        state = next(game)
        if seat == 0:
            spent[turn] += time.process_time() - start
    return state, list(spent.values())


def main(games):
    print("| automaton | against | wins | mean scores | median turn | slowest turn |")
    print("|---" * 6 + "|")
    for levels in ((Level.SEASONED, None), (Level.SEASONED, Level.NOVICE), (Level.NOVICE, None)):
        played = [timed_game(BOXES[seed % len(BOXES)], levels, str(seed)) for seed in range(games)]
        wins = sum(play.outcome(last).winners == (0,) for last, _turns in played)
        totals = zip(*([score.total for score in scores(last.communities)] for last, _turns in played), strict=True)
        means = " to ".join(f"{statistics.mean(each):.0f}" for each in totals)
        turns = [1000 * seconds for _last, each in played for seconds in each]
        timing = f"{statistics.median(turns):.1f} ms | {max(turns):.0f} ms"
        print(f"| {levels[0]} | {levels[1] or 'random play'} | {wins} of {games} | {means} | {timing} |")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 100)
