"""Acknowledged, stored moves a second, at 50 tables at once, beside boardgame.io on the same cores."""

import asyncio
import time
from functools import partial
from statistics import median

import uvloop

from tests.benchmarks.harness.client import Table
from tests.benchmarks.harness.measuring import QUICK, benchmark_server, spread, verdict
from tests.benchmarks.harness.peer import peer_server

TABLES, PLAYERS = 50, 4
MOVES, ROUNDS = (30, 1) if QUICK else (80, 9)
PEER, NORMAL, FULL = "boardgame.io", "Tablée, synchronous=NORMAL", "Tablée, synchronous=FULL (the default)"


async def play(port, tables, players, moves):
    opened = await asyncio.gather(*(Table.open(port, players) for _table in range(tables)))
    start = time.perf_counter()
    await asyncio.gather(*(table.play(moves) for table in opened))
    seconds = time.perf_counter() - start
    for table in opened:
        table.connection.close()
    return sum(table.moves for table in opened) / seconds


def moves_a_second(server, *load):
    return uvloop.run(play(server.port, *load))


def main():
    with (
        peer_server() as peer,
        benchmark_server(TABLEE_SQLITE_SYNCHRONOUS="normal") as normal,
        benchmark_server() as full,
    ):
        contenders = {PEER: peer, NORMAL: partial(moves_a_second, normal), FULL: partial(moves_a_second, full)}
        for warm_up in contenders.values():
            warm_up(10, PLAYERS, 40)
        rates = {name: [] for name in contenders}
        for _round in range(ROUNDS):
            for name, measure in contenders.items():
                rates[name].append(measure(TABLES, PLAYERS, MOVES))
    for name, measured in rates.items():
        print(f"{name}: {spread(measured)} moves a second")
    verdict("NORMAL against boardgame.io", median(rates[NORMAL]) / median(rates[PEER]), at_least=1)
    print(f"FULL against boardgame.io: {median(rates[FULL]) / median(rates[PEER]):.2f}×")


if __name__ == "__main__":
    main()
