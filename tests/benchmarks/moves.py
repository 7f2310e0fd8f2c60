"""Acknowledged, stored moves a second, at 50 tables at once, beside boardgame.io on the same cores."""

import asyncio
import time
from contextlib import ExitStack
from functools import partial
from statistics import median

import uvloop

from tests.benchmarks.harness.client import Table
from tests.benchmarks.harness.measuring import PROGRAM, QUICK, benchmark_server, spread, verdict
from tests.benchmarks.harness.peer import peer_server
from tests.server import MANAGE

TABLES, PLAYERS = 50, 4
MOVES, ROUNDS = (30, 1) if QUICK else (80, 9)
PEER = "boardgame.io"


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
    with peer_server() as peer, ExitStack() as servers:
        programs = {"Tablée": MANAGE} | ({"The other checkout": PROGRAM} if PROGRAM != MANAGE else {})
        contenders = {PEER: peer} | {
            name: partial(moves_a_second, servers.enter_context(benchmark_server(program)))
            for name, program in programs.items()
        }
        for warm_up in contenders.values():
            warm_up(10, PLAYERS, 40)
        rates = {name: [] for name in contenders}
        for _round in range(ROUNDS):
            for name, measure in contenders.items():
                rates[name].append(measure(TABLES, PLAYERS, MOVES))
    for name, measured in rates.items():
        print(f"{name}: {spread(measured)} moves a second")
    for name in programs:
        verdict(f"{name} against {PEER}", median(rates[name]) / median(rates[PEER]), at_least=1)


if __name__ == "__main__":
    main()
