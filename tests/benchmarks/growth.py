"""Whether a move slows down as the site fills, or as its game goes on."""

import asyncio
import time
from collections import defaultdict
from statistics import median

from tests.benchmarks.harness.client import Table
from tests.benchmarks.harness.measuring import QUICK, benchmark_server, verdict

SMALL, LARGE = (100, 1000) if QUICK else (1000, 10_000)
PAIRS = 3 if QUICK else 15
PLAYERS, EARLY, LATE, AROUND = 8, 20, 200, 10


async def fill(server, games):
    """Copies of one whole game, with its seats, log, rounds and texts."""
    table = await Table.open(server.port, 4)
    await table.play(10_000)
    copying = f"from tests.benchmarks.harness.copies import copy_game; copy_game({table.code!r}, {games - 1})"
    result = server.run("shell", "-v0", "-c", copying)
    assert result.returncode == 0, result.stderr
    print(f"{games} stored games of {table.moves} moves", flush=True)


async def table_at(server, move):
    """A game with moves to spare from there."""
    while True:
        table = await Table.open(server.port, PLAYERS)
        await table.play(move - AROUND)
        if not table.is_over:
            return table


async def compare(label, open_first, open_second):
    """The two sides take turns, move by move. Each kind of move is compared with its like."""
    times = [defaultdict(list), defaultdict(list)]
    for _pair in range(PAIRS):
        tables = [await open_first(), await open_second()]
        for _move in range(2 * AROUND):
            for table, measured in zip(tables, times, strict=True):
                if not table.is_over:
                    seat, body = await table.next_move()
                    start = time.perf_counter()
                    await table.post(seat, body)
                    measured[body["move"]["type"]].append(time.perf_counter() - start)
    weights = {kind: min(len(times[0][kind]), len(times[1][kind])) for kind in times[0].keys() & times[1].keys()}
    first, second = (sum(median(side[k]) * n for k, n in weights.items()) / sum(weights.values()) for side in times)
    verdict(f"{label} ({second * 1000:.2f} ms against {first * 1000:.2f})", second / first, at_most=1.2)


async def measure(small, large):
    await fill(small, SMALL)
    await fill(large, LARGE)
    await compare(f"{LARGE} games against {SMALL}", lambda: table_at(small, EARLY), lambda: table_at(large, EARLY))
    await compare(f"Move {LATE} against move {EARLY}", lambda: table_at(large, EARLY), lambda: table_at(large, LATE))


if __name__ == "__main__":
    with benchmark_server() as first_site, benchmark_server() as second_site:
        asyncio.run(measure(first_site, second_site))
