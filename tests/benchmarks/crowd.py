"""Live tables of 8 at a human pace, through the pages' own requests, while a recueil is built."""

import asyncio
import os
import random
import re
import time
from collections import defaultdict
from contextlib import suppress
from pathlib import Path
from statistics import median

import psutil
import uvloop

from config.site.environment import allow_open_files
from tests.benchmarks.harness.client import TEXT, Connection, Table
from tests.benchmarks.harness.measuring import QUICK, benchmark_server, p95, verdict
from tests.benchmarks.harness.pages import Page
from tests.benchmarks.livre_dor import fetch, fill
from tests.config.backups import back_up, tables_in
from tests.server import RealServer

TABLES, PLAYERS = int(os.environ.get("BENCHMARK_TABLES", 300)), 8
SECONDS = 15 if QUICK else 60
# Seconds that a person takes over a decision: a three-minute hourglass, texts read aloud, a little thought.
PACE = defaultdict(lambda: (2, 6), {"write": (60, 170), "read": (15, 30), "vote": (5, 25)})
# Each table is met at a random instant of its first rounds.
MET_WITHIN_SECONDS = 800
TYPING_SHARE = 0.6
# Each listener reacts this many times to a text, at any point of its shortest reading.
REACTIONS, REACTING_SECONDS = int(os.environ.get("BENCHMARK_REACTIONS", 2)), 15
DESK = Path(__file__).parents[2] / "games/writing/static/writing/desk.js"
SAVE_SECONDS = int(re.search(r"\bSAVE_MS = (\d+)", DESK.read_text("utf-8"))[1]) / 1000


class Evening:
    def __init__(self, hurry):
        self.hurry, self.until = hurry, 0
        self.move_seconds, self.news, self.errors, self.acknowledged, self.texts = [], [], [], set(), {}
        self.busy, self.drafts = set(), 0
        self.listened, self.reactions = set(), 0

    async def play(self, pages, seconds):
        self.until = time.perf_counter() + seconds
        self.tasks = set()
        for page in pages:
            self.start(self.join(page))
        await asyncio.sleep(seconds)
        while self.tasks:
            await asyncio.wait(self.tasks)

    def start(self, work):
        self.tasks.add(task := asyncio.create_task(work))
        task.add_done_callback(self.ended)

    def ended(self, task):
        self.tasks.discard(task)
        if task.exception():
            self.errors.append(repr(task.exception()))

    async def join(self, page):
        await asyncio.sleep(random.uniform(0, 1))
        self.start(self.decide(page, part=random.random()))
        self.listen(page, part=random.random())
        await page.keep_polling(self.until, self.read_news)

    def listen(self, page, part=1.0):
        if page.moment and (page, page.moment) not in self.listened:
            self.listened.add((page, page.moment))
            for _reaction in range(REACTIONS):
                if random.random() < part:
                    self.start(self.react(page, page.moment, random.uniform(0, REACTING_SECONDS) / self.hurry))

    async def react(self, page, moment, delay):
        if time.perf_counter() + delay < self.until:
            await asyncio.sleep(delay)
            if page.moment == moment and await page.react(moment, random.choice(["laugh", "bravo", "love", "wow"])):
                self.reactions += 1

    def read_news(self, page):
        self.listen(page)
        if page not in self.busy and page.is_awaited:
            self.start(self.decide(page))

    async def decide(self, page, part=1.0):
        """`part` is the share of its time still to run, for a decision already open when the evening starts."""
        self.busy.add(page)
        while page.is_awaited and time.perf_counter() < self.until:
            # A person reads the choices on the page. We ask the API for them, which only adds to the load.
            state = await page.state()
            if not state["moves"]:
                break
            ready = time.perf_counter() + part * random.uniform(*PACE[state["phase"]]) / self.hurry
            move, part = page.table.chosen_in(state), 1.0
            if move["type"] == "write":
                move["text"] = f"{page.table.code} {page.seat} {state['decision']} {TEXT}".strip()
                await self.type_until(min(ready, self.until), page, state["decision"], move["text"])
            await asyncio.sleep(min(ready, self.until) - time.perf_counter())
            if ready < self.until:
                await self.post(page, state["decision"], move)
        self.busy.discard(page)

    async def type_until(self, end, page, decision, text):
        await asyncio.sleep(min(random.uniform(0, SAVE_SECONDS), end - time.perf_counter()))
        while time.perf_counter() + SAVE_SECONDS < end:
            if random.random() < TYPING_SHARE:
                draft = text[: random.randint(30, len(text))]
                await page.save_draft(decision, draft)
                self.texts[page, decision], self.drafts = draft, self.drafts + 1
            await asyncio.sleep(SAVE_SECONDS)

    async def post(self, page, decision, move):
        sent = time.perf_counter()
        revision = await page.play(decision, move)
        self.move_seconds.append(time.perf_counter() - sent)
        self.news += [(other, revision, sent) for other in page.neighbours if other is not page]
        self.acknowledged.add((page.table.code, page.seat, decision))
        if move["type"] == "write":
            self.texts[page, decision] = move["text"]

    def delays(self):
        """From sending a move to its reaching each other page, in milliseconds."""
        for page, revision, sent in self.news:
            if arrival := next((seen for seen in page.history if seen[0] >= revision), None):
                yield (arrival[1] - sent) * 1000

    def count_lost(self, stored):
        codes = {game["id"]: game["code"] for game in stored["games_game"]}
        logged = {(codes[row["game_id"]], row["seat_number"], row["decision"]) for row in stored["games_logentry"]}
        return len(self.acknowledged - logged) + len(
            set(self.texts.values()) - {t["body"] for t in stored["demots_text"]}
        )


async def play_for(table, seconds):
    """Plays at once as far as people would get in that time."""
    due, now = {}, 0
    while not table.is_over:
        awaited, phase = table.state["view"]["waiting"], table.state["phase"]
        due = {(seat, phase): due.get((seat, phase)) or now + random.uniform(*PACE[phase]) for seat in awaited}
        (seat, _phase), now = min(due.items(), key=lambda item: item[1])
        if now > seconds:
            return
        del due[seat, phase]
        table.state = await table.call(seat)
        await table.post(*await table.next_move())


async def seated_table(ports, seconds):
    """With two servers, half of a table's pages are on each."""
    table = await Table.open(ports[0], PLAYERS, live_hourglass=600, live_seconds=0)
    await play_for(table, seconds)
    table.connection.close()
    pages = [await Page(table, seat).open(ports[seat % len(ports)]) for seat in range(PLAYERS)]
    for page in pages:
        page.neighbours = pages
    return pages


async def watch_memory(servers, readings):
    """Proportional set sizes: a library that several processes map is counted once."""

    def megabytes():
        return [process.memory_full_info().pss / 1e6 for process in processes_of(servers, recursive=True)]

    while True:
        with suppress(psutil.Error):
            readings.append(await asyncio.to_thread(megabytes))
        await asyncio.sleep(0.5)


def cpu_seconds(servers):
    return sum(sum(process.cpu_times()[:2]) for process in processes_of(servers))


def processes_of(servers, *, recursive=False):
    parents = [psutil.Process(server.process.pid) for server in servers]
    return [process for parent in parents for process in (parent, *parent.children(recursive=recursive))]


async def build_a_recueil(book):
    await asyncio.sleep(SECONDS / 6)
    seconds, pdf = await fetch(await Connection.open(book["port"]), book, book["pdf"])
    print(f"A recueil of {len(pdf) / 1e6:.1f} MB took {seconds:.0f} s")


async def measure(*servers):
    server, ports = servers[0], [each.port for each in servers]
    book = fill(server, 1000)
    idle, crowd, memory = Evening(hurry=20), Evening(hurry=1), []
    await idle.play(await seated_table(ports, 10), SECONDS)
    seats = asyncio.Semaphore(8)

    async def one_table():
        async with seats:
            return await seated_table(ports, random.uniform(0, MET_WITHIN_SECONDS))

    pages = [page for table in await asyncio.gather(*(one_table() for _table in range(TABLES))) for page in table]
    watching, before, own = (
        asyncio.create_task(watch_memory(servers, memory)),
        cpu_seconds(servers),
        time.process_time(),
    )
    building = asyncio.create_task(build_a_recueil(book))
    await crowd.play(pages, SECONDS)
    cores, own = (cpu_seconds(servers) - before) / SECONDS, (time.process_time() - own) / SECONDS
    await building
    watching.cancel()
    counts = {"polls": sum(page.polls for page in pages), "drafts": crowd.drafts, "moves": len(crowd.move_seconds)}
    counts |= {"reactions": crowd.reactions, "batches of them heard": sum(page.batches for page in pages)}
    print(f"{TABLES} tables, each second: " + ", ".join(f"{n / SECONDS:.0f} {name}" for name, n in counts.items()))
    print(f"Busy cores: {cores:.3f} for the server, {own:.3f} for the load")
    for name, evening in {"Idle site": idle, "Crowd": crowd}.items():
        times = evening.move_seconds
        print(f"{name}: {len(times)} moves, median {median(times) * 1000:.0f} ms, p95 {p95(times) * 1000:.0f} ms")
    print(*sorted(set(idle.errors + crowd.errors))[:5], sep="\n", end="")
    verdict("Errors", len(idle.errors + crowd.errors), at_most=0, unit="")
    verdict("Moves or texts lost", lost := crowd.count_lost(tables_in(back_up(server))), at_most=0, unit="")
    print("Megabytes of each process at the peak:", *map(round, peak := max(memory, key=sum)))
    verdict("Peak memory", sum(peak) / len(servers), at_most=450, unit=" MB a server")
    alone = p95([*idle.delays()])
    verdict("Move to other screens, p95, one table", alone, at_most=100, unit=" ms")
    verdict("The same against the mover's own wait", alone / 1000 / p95(idle.move_seconds), at_most=3)
    verdict("Move to other screens, p95, crowd", p95([*crowd.delays()]), at_most=250, unit=" ms")
    assert not lost
    assert not idle.errors + crowd.errors


if __name__ == "__main__":
    allow_open_files(16384)
    with benchmark_server() as site:
        if os.environ.get("BENCHMARK_SERVERS") == "2":
            with RealServer(site.data, program=site.program, workers=site.workers, **site.environment) as second:
                uvloop.run(measure(site, second))
        else:
            uvloop.run(measure(site))
