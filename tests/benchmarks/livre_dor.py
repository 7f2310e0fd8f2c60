"""Whether the livre d'or slows down as it grows, and whether building a recueil holds up a game."""

import asyncio
import io
import json
import time
from statistics import median

from pypdf import PdfReader

from tests.benchmarks.harness.client import Connection, Table
from tests.benchmarks.harness.measuring import QUICK, benchmark_server, p95, verdict

SMALL, LARGE = (1000, 10_000) if QUICK else (5000, 50_000)
WARM_UP, PAIRS = 3, 8 if QUICK else 25
IDLE_MOVES, SECONDS_BETWEEN_MOVES = 100, 0.03
# The address, whether a club's member asks for it, and whether the target applies.
REQUESTS = {
    "First page, visitor": ("/livre-dor/", False, True),
    "First page, member": ("/livre-dor/", True, True),
    "A page five years back, member": ("/livre-dor/?suite=2020-01-01.1", True, True),
    "The club's book": ("/livre-dor/?livre={shelf}", True, True),
    "A word of 20 texts, visitor": ("/livre-dor/?q=ornithorynque", False, True),
    "A word of 20 texts, member": ("/livre-dor/?q=ornithorynque", True, True),
    "That word and the commonest": ("/livre-dor/?q=ornithorynque+lalala", True, True),
    "API, a word of 20 texts": ("/api/v1/livre-dor/?q=ornithorynque", False, True),
    "API, first page with its count": ("/api/v1/livre-dor/", False, True),
    "A word of nearly every text": ("/livre-dor/?q=lalala", True, False),
    "The index of authors": ("/livre-dor/par/auteurs/", True, False),
}


def fill(server, size):
    result = server.run("shell", "-v0", "-c", f"from tests.games.livre_dor.crowded_book import fill; fill({size})")
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout) | {"port": server.port}


async def fetch(connection, site, path, signed_in=True):
    start = time.perf_counter()
    answer = await connection.request(path.format(**site), f"Cookie: {site['cookie']}\r\n" * signed_in)
    assert answer.status == 200, (path, answer.status)
    return time.perf_counter() - start, answer.body


async def compare_sizes(sites):
    connections = [await Connection.open(site["port"]) for site in sites]
    for label, (path, signed_in, has_target) in REQUESTS.items():
        times = [[], []]
        for _pair in range(WARM_UP + PAIRS):
            for site, connection, measured in zip(sites, connections, times, strict=True):
                seconds, page = await fetch(connection, site, path, signed_in)
                assert page.count(b"Auteur ") >= 12, label
                measured.append(seconds)
        small, large = (median(measured[WARM_UP:]) * 1000 for measured in times)
        label = f"{label} ({large:.1f} ms with {LARGE}, {small:.1f} with {SMALL})"
        if has_target:
            verdict(label, large / small, at_most=2)
        else:
            print(f"{label}: {large / small:.2f}×")


async def move_times(port, until):
    times, table = [], await Table.open(port, 8)
    while not until(times):
        table = await Table.open(port, 8) if table.is_over else table
        seat, body = await table.next_move()
        start = time.perf_counter()
        await table.post(seat, body)
        times.append((time.perf_counter() - start) * 1000)
        await asyncio.sleep(SECONDS_BETWEEN_MOVES)
    return times


async def play_beside_a_recueil(site):
    before = await move_times(site["port"], lambda times: len(times) == IDLE_MOVES)
    building = asyncio.ensure_future(fetch(await Connection.open(site["port"]), site, site["pdf"]))
    during = await move_times(site["port"], lambda times: building.done())
    idle = before + await move_times(site["port"], lambda times: len(times) == IDLE_MOVES)
    seconds, pdf = await building
    pages = len(PdfReader(io.BytesIO(pdf)).pages)
    assert pages >= 200
    print(f"A recueil of {pages} pages and {len(pdf) / 1e6:.1f} MB took {seconds:.1f} s")
    for label, times in (("Idle", idle), ("Meanwhile", during)):
        print(f"{label}: {len(times)} moves, median {median(times):.1f} ms, p95 {p95(times):.1f}, max {max(times):.0f}")
    verdict("A move's p95 while it is built", p95(during) / p95(idle), at_most=5)


async def measure(sites):
    await compare_sizes(sites)
    await play_beside_a_recueil(sites[1])


if __name__ == "__main__":
    with benchmark_server() as small_site, benchmark_server() as large_site:
        asyncio.run(measure([fill(small_site, SMALL), fill(large_site, LARGE)]))
