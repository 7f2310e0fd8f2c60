"""How the starter board plays with the starter SURPRISE deck: `python -m tests.benchmarks.demots_board [GAMES]`.

Everyone writes and votes by lot. Half of the choices of route go nearest the Bar, the others by lot.
"""

import sys
from collections import Counter
from random import Random
from statistics import mean, median, quantiles

from games.demots import rules
from games.demots.rules.flow import best_choice
from games.demots.rules.visibility import move_for
from tests.games.demots.simulating import STARTER, Match


def play(players, seed):
    match, lot = Match(players, seed=seed, live=False), Random(seed)
    while match.waiting:
        seat, state = next(iter(match.waiting)), match.state
        greedy = state.choices and lot.random() < 0.5
        match.play(seat, move_for(best_choice(state), seat) if greedy else lot.choice(match.moves(seat)))
    return match


def leads(scores, winner):
    """1 if the winner alone has the best score; a share of 1 if tied for it."""
    best = [seat for seat, score in scores.items() if score == max(scores.values())]
    return (winner in best) / len(best)


def measure(players, games):
    rounds, ground, most_rounds, best_dice = [], Counter(), [], []
    distance = STARTER.town.distance_to_bar
    for seed in range(games):
        match = play(players, seed)
        winner = rules.outcome(match.state).winners[0]
        rounds.append(match.state.rounds_opened)
        for move in match.told("moved"):
            if move["seat"] == winner:
                ground[move["cause"]] += distance[move["path"][0]] - distance[move["path"][-1]]
        seats = range(players)
        won = {seat: sum(closed["winner"] == seat for closed in match.told("round_closed")) for seat in seats}
        pips = {seat: sum(roll["die"] for roll in match.told("rolled") if roll["seat"] == seat) for seat in seats}
        most_rounds.append(leads(won, winner))
        best_dice.append(leads(pips, winner))
    deciles = quantiles(rounds, n=10)
    return {
        "players": players,
        "median rounds": f"{median(rounds):g}",
        "8 games in 10": f"{deciles[0]:.0f} to {deciles[-1]:.0f}",
        "under 3 rounds": f"{mean(count < 3 for count in rounds):.1%}",
        "winner's ground from votes": f"{ground['votes'] / ground.total():.0%}",
        "from the die": f"{ground['die'] / ground.total():.0%}",
        "winner won most rounds": f"{mean(most_rounds):.0%}",
        "winner rolled most pips": f"{mean(best_dice):.0%}",
    }


def main(games=2000):
    rows = [measure(players, games) for players in range(3, 9)]
    for cells in (rows[0], ["---"] * len(rows[0]), *(row.values() for row in rows)):
        print("|", " | ".join(map(str, cells)), "|")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
