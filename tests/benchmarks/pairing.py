"""How long a Swiss round takes to pair: `python -m tests.benchmarks.pairing`. It fails beyond 2 s.

Each line is a whole tournament, whose places at each table go by lot.
"""

import os
import sys
import time
from collections import Counter
from itertools import combinations
from random import Random
from statistics import mean

from games.clubs.rules.results import Line
from games.clubs.rules.tournaments.pairing import swiss_round
from games.clubs.rules.tournaments.standings import RoundResult, TableResult, standings

MOST_SECONDS = 2
FIELDS = [(120, 2, 9), (120, 3, 7), (120, 4, 7), (120, 6, 5), (120, 8, 4), (119, 2, 9), (20, 2, 19), (256, 4, 7)]


def play(players, size, rounds):
    lot, earlier, results, seconds, gaps = Random(players), [], [], [], []
    for number in range(1, rounds + 1):
        points = {row.player: row.points for row in standings(range(players), results, win=1)}
        start = time.perf_counter()
        drawn = swiss_round(points, earlier, size=size, rounds_after=rounds - number, seed=number)
        seconds.append(time.perf_counter() - start)
        gaps += [abs(points[a] - points[b]) for table in drawn.tables for a, b in combinations(table, 2)]
        orders = (enumerate(lot.sample(table, len(table)), 1) for table in drawn.tables)
        tables = (TableResult(tuple(Line(player, place, place == 1) for place, player in order)) for order in orders)
        earlier.append(drawn)
        results.append(RoundResult(tuple(tables), tuple(drawn.byes)))
    met = Counter(frozenset(pair) for each in earlier for table in each.tables for pair in combinations(table, 2))
    return max(seconds), met.total() - len(met), float(mean(gaps))


if __name__ == "__main__":
    print("players  table  rounds  slowest round  second meetings  mean gap, in wins")
    slowest = 0
    for field in FIELDS[2:3] if os.environ.get("BENCHMARK_QUICK") else FIELDS:
        seconds, again, gap = play(*field)
        slowest = max(slowest, seconds)
        print("{:7}{:7}{:8}".format(*field) + f"{seconds:13.2f} s{again:17}{gap:19.2f}")
    sys.exit(slowest > MOST_SECONDS)
