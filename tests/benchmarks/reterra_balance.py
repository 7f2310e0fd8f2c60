"""Seasoned automata play every starter category, to show whether its buildings and the order of play are fair.

python -m tests.benchmarks.reterra_balance [--games N] [--most-games N] [--players 2 3 4] [--only WORD]

Prints Markdown, and exits non-zero if a criterion fails. The seeds are fixed.
"""

import argparse
import math
import sys
from collections import Counter
from dataclasses import dataclass, field, replace

from cards.buildings.card import Colour
from cards.buildings.starter_buildings import LINEUPS, starter_cards
from cards.tiles.starter_tiles import starter_tiles
from games.reterra.automata.choosing import Level
from games.reterra.automata.matches import last_state
from games.reterra.rules import play
from games.reterra.rules.box import Box
from games.reterra.rules.community import Put
from games.reterra.rules.state import scores

BUILT_IN_AT_LEAST = 0.20  # of games
SHARE_OF_SCORE_AT_MOST = 0.20
LEADER_WINS_AT_MOST = 0.75
SEAT_GAP_AT_MOST = 0.08
BATCH = 50


@dataclass
class BuildingTally:
    games: int = 0
    copies: int = 0
    points: int = 0
    duels: int = 0
    duels_won: float = 0


@dataclass
class Tally:
    games: Counter = field(default_factory=Counter)
    wins: Counter = field(default_factory=Counter)
    points: int = 0
    buildings: list = field(default_factory=lambda: [BuildingTally() for _card in range(5)])

    def add(self, state):
        players, outcome, table = len(state.communities), play.outcome(state), scores(state.communities)
        self.games[players] += 1
        self.points += sum(score.total for score in table)
        for winner in outcome.winners:
            self.wins[players, (winner - state.first) % players] += 1 / len(outcome.winners)
        for position, (card, tally) in enumerate(zip(state.box.cards, self.buildings, strict=True)):
            copies = [community.copies(position) for community in state.communities]
            deeds = (deed for community in state.communities for deed in community.deeds)
            tally.games += any(copies)
            tally.copies += sum(copies)
            tally.points += sum(item.points for score in table for item in score.items if item.card == card)
            tally.points += sum(isinstance(deed, Put) and deed.card == position for deed in deeds)
            for seat in range(players):
                for other in (other for other in range(players) if copies[seat] > copies[other]):
                    tally.duels += 1
                    ahead = outcome.ranks[other] - outcome.ranks[seat]
                    tally.duels_won += (ahead > 0) + (ahead == 0) / 2

    def shares(self, players):
        return [self.wins[players, order] / self.games[players] for order in range(players)]

    def gap(self, players):
        return max(abs(share - 1 / players) for share in self.shares(players))

    def standard_error(self, players):
        return math.sqrt((players - 1) / players**2 / self.games[players])


def lineups():
    """Each category and mix as suggested, and each category on its orange sides."""
    yield from LINEUPS
    for lineup in (lineup for lineup in LINEUPS if not lineup.is_mix):
        picks = tuple((key, Colour.ORANGE) for key, _colour in lineup.picks)
        yield replace(lineup, key=f"{lineup.key}-orange", name=f"{lineup.name}, orange", picks=picks)


def simulate(lineup, options):
    """More games are played until every seat's gap is under the limit by one standard error."""
    box, tally = Box.of(starter_tiles(), starter_cards(lineup)), Tally()
    for players in options.players:
        wanted = options.games
        while (played := tally.games[players]) < wanted:
            tally.add(last_state(box, [Level.SEASONED] * players, f"{lineup.key}:{players}:{played}"))
            if played + 1 == wanted and tally.gap(players) > SEAT_GAP_AT_MOST - tally.standard_error(players):
                wanted = min(wanted + BATCH, options.most_games)
    return box, tally


def building_rows(lineup, box, tally, failures):
    for card, built in zip(box.cards, tally.buildings, strict=True):
        games, share = built.games / tally.games.total(), built.points / tally.points
        leader = built.duels_won / max(built.duels, 1)
        if games < BUILT_IN_AT_LEAST or share > SHARE_OF_SCORE_AT_MOST or leader > LEADER_WINS_AT_MOST:
            failures.append(f"{lineup.name}: {card.name}")
        figures = f"{games:.0%} | {built.points / max(built.copies, 1):.1f} | {share:.0%} | {leader:.0%}"
        yield f"| {lineup.name} | {card.name}, {card.colour} | {figures} |"


def seat_cell(tally, players):
    return " / ".join(f"{100 * share:.0f}" for share in tally.shares(players)) + f" ({tally.games[players]})"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100, help="for each category and number of players")
    parser.add_argument("--most-games", type=int, default=500)
    parser.add_argument("--players", type=int, nargs="+", default=[2, 3, 4])
    parser.add_argument("--only", default="", help="part of a category's key")
    options = parser.parse_args()

    seats, buildings, failures, overall = [], [], [], Tally()
    for lineup in (lineup for lineup in lineups() if options.only in lineup.key):
        box, tally = simulate(lineup, options)
        print(lineup.name, *(seat_cell(tally, players) for players in options.players), file=sys.stderr)
        overall.games.update(tally.games)
        overall.wins.update(tally.wins)
        buildings += building_rows(lineup, box, tally, failures)
        seats.append((lineup.name, tally))
        failures += [f"{lineup.name}: {n} players" for n in options.players if tally.gap(n) > SEAT_GAP_AT_MOST]

    print("| category |", " | ".join(f"{players} players" for players in options.players), "|")
    print("|---" * (1 + len(options.players)) + "|")
    for name, tally in [*seats, ("all", overall)]:
        print(f"| {name} |", " | ".join(seat_cell(tally, players) for players in options.players), "|")
    print("\n| category | building | built in | points a copy | share of points | more copies, ahead |")
    print("|---" * 6 + "|", *buildings, sep="\n")
    sys.exit("\n".join(["Out of bounds:", *failures]) if failures else 0)


if __name__ == "__main__":
    main()
