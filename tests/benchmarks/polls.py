"""An unchanged poll beside an empty Django view, and the weight of a game page's first load."""

import asyncio
import re
import time
from statistics import median

from tests.benchmarks.harness.client import Table
from tests.benchmarks.harness.measuring import QUICK, benchmark_server, spread, verdict
from tests.benchmarks.harness.pages import Page

ROUNDS, REQUESTS = (5, 100) if QUICK else (21, 300)
ASSETS = re.compile(r'<(?:script|img|image|link)\b[^>]*?\b(?:src|href)="(/[^"#]+)')
COUNT_QUERIES = """
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
with CaptureQueriesContext(connection) as queries:
    assert Client(HTTP_HOST="localhost", HTTP_COOKIE={cookie!r}).get({path!r}).status_code == 204
print(len(queries))
"""


async def microseconds_each(page, path):
    start = time.perf_counter()
    for _request in range(REQUESTS):
        assert (await page.polling.request(path, page.htmx)).status == 204
    return (time.perf_counter() - start) / REQUESTS * 1e6


async def kilobytes(page):
    assets = set(ASSETS.findall(page.loaded.body.decode()))
    answers = [page.loaded, *[await page.polling.request(path, page.headers()) for path in assets]]
    assert {answer.status for answer in answers} == {200}
    return sum(len(answer.head) + len(answer.content) for answer in answers) / 1000


async def table_with_a_picture(port):
    while True:
        table = await Table.open(port, 8)
        while table.state["phase"] != "write":
            await table.post(*await table.next_move())
        if table.state["view"]["round"]["kind"] == "image":
            return table


async def measure(server):
    page = await Page(await table_with_a_picture(server.port), 0).open(server.port)
    poll = f"/t/{page.table.code}/pouls/?r={page.revision}"
    times = {"Empty Django view": [], "Unchanged poll": []}
    for _round in range(ROUNDS):
        for measured, path in zip(times.values(), ("/t/-/empty/", poll), strict=True):
            measured.append(await microseconds_each(page, path))
    for name, measured in times.items():
        print(f"{name}: {spread(measured)} µs")
    verdict(
        "Poll against empty view", median(times["Unchanged poll"]) / median(times["Empty Django view"]), at_most=1.5
    )
    counting = COUNT_QUERIES.format(cookie=f"guest={page.cookies['guest']}", path=poll)
    verdict("Queries of a poll", int(server.run("shell", "-v0", "-c", counting).stdout), at_most=1, unit="")
    verdict("Dé-mots, 8 players writing on an IMAGE: first load", await kilobytes(page), at_most=150, unit=" KB")


if __name__ == "__main__":
    with benchmark_server() as site:
        asyncio.run(measure(site))
