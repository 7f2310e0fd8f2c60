"""A full veillée hands in within a second, through its pages, while the host's page and the shared screen follow."""

import asyncio
import re
import time
from statistics import median

import uvloop

from config.site.environment import allow_open_files
from tests.benchmarks.harness.client import TEXT, Connection, Table
from tests.benchmarks.harness.measuring import QUICK, benchmark_server, spread, verdict
from tests.benchmarks.harness.pages import Page
from tests.config.backups import back_up, tables_in

WRITERS, RUNS = (24, 1) if QUICK else (120, 5)
PATIENCE_SECONDS = 60


class Screen(Page):
    """The projector, whose address the host's page gives."""

    def follow(self, host):
        self.key = re.search(rb"/ecran/([\w-]+)/", host.loaded.body)[1].decode()
        return self

    def poll(self, wait=0):
        address = f"/t/{self.table.code}/pouls/?r={self.revision}&screen={self.key}&wait={wait:.2f}"
        return self.polling.request(address, self.htmx)


async def open_veillee(port):
    """Seat 0 hosts without playing."""
    connection = await Connection.open(port)
    host = await connection.api("games/", {"game": "veillee", "name": "Hôte", "plays": False})
    table = Table(connection, host["code"], [host])
    for number in range(WRITERS):
        table.seats.append(await connection.api(f"games/{table.code}/seats/", {"name": f"Plume {number}"}))
    table.state = await table.call(0, "start/", {})
    connection.close()
    return table


async def burst(port, over, texts):
    """Seconds from the first text sent to the last acknowledged, then to the vote being on every screen."""
    table = await open_veillee(port)
    host, *writers = [await Page(table, seat).open(port) for seat in range(WRITERS + 1)]
    pages = [host, (await Screen(table, 0).open(port)).follow(host), *writers]
    until = time.perf_counter() + PATIENCE_SECONDS
    polling = [asyncio.create_task(page.keep_polling(until, lambda _page: None)) for page in pages]
    await asyncio.sleep(1)

    async def hand_in(place, page):
        await asyncio.sleep(over * place / WRITERS)
        texts.add(text := f"{table.code} {place} {TEXT}".strip())
        return await page.play("write-1", {"type": "write", "text": text})

    started = time.perf_counter()
    last = max(await asyncio.gather(*(hand_in(*pair) for pair in enumerate(writers))))
    acknowledged = time.perf_counter()
    while any(page.revision < last for page in pages):
        assert time.perf_counter() < until, "A page never heard that the vote had begun"
        assert not (ended := [task for task in polling if task.done()]), ended
        await asyncio.sleep(0.02)
    heard = max(next(at for revision, at in page.history if revision >= last) for page in pages)
    assert all(page.is_awaited for page in writers), "A writer has no ballot"
    for task, page in zip(polling, pages, strict=True):
        task.cancel()
        page.close()
    return acknowledged - started, max(heard - acknowledged, 0)


async def measure(server):
    texts = set()
    await burst(server.port, 0, texts)  # loads the templates in every worker
    for name, over in {"all at the same instant": 0, "spread over 0.9 s": 0.9}.items():
        handing, hearing = zip(*[await burst(server.port, over, texts) for _run in range(RUNS)], strict=True)
        print(f"{WRITERS} writers, {name}: acknowledged in {spread(handing, 2)} s, heard {spread(hearing, 2)} s later")
        verdict("First text sent to last acknowledged", median(handing), at_most=1, unit=" s")
        verdict("Then to the vote on every screen", median(hearing), at_most=1, unit=" s")
    lost = len(texts - {text["body"] for text in tables_in(back_up(server))["demots_text"]})
    verdict("Texts lost", lost, at_most=0, unit="")
    assert not lost


if __name__ == "__main__":
    allow_open_files(4096)
    with benchmark_server() as site:
        uvloop.run(measure(site))
