"""A player's browser: the requests that a table's page makes, at the pace that it makes them."""

import asyncio
import json
import re
import time
from pathlib import Path
from urllib.parse import urlencode

from tests.benchmarks.harness.client import Connection

FORM = "application/x-www-form-urlencoded"
WAIT_SECONDS, PAUSE_SECONDS = 25, 0.02
POLLER = re.compile(rb'id="poller"[^>]*?data-seconds="([\d.]+)"')
REST = re.compile(rb'id="poller"[^>]*?data-rest="([\d.]+)"')
LISTENING = re.compile(rb'id="poller"[^>]*?&amp;x=(\d+)')
MOMENT = re.compile(rb'name="moment" value="([\w-]+)"')
REACTIONS = Path(__file__).parents[3] / "games/static/games/reactions.js"
BATCH_SECONDS = int(re.search(r"\bBATCH_SECONDS = (\d+)", REACTIONS.read_text("utf-8"))[1])


class Page:
    """`history` holds when each revision reached it."""

    def __init__(self, table, seat):
        self.table, self.seat, self.history = table, seat, []
        self.cookies, self.revision, self.seconds, self.polls = {}, 0, 1.0, 0
        self.listening, self.moment, self.batches, self.rest = "", "", 0, 0
        self.is_not_playing = asyncio.Event()
        self.is_not_playing.set()

    async def open(self, port):
        self.polling, self.posting = await Connection.open(port), await Connection.open(port)
        for path in (self.table.seats[self.seat]["link"], f"/t/{self.table.code}/"):
            self.loaded = await self.polling.request(path, self.headers())
            self.cookies |= dict(re.findall(r"set-cookie: (\w+)=([^;]+)", self.loaded.head.decode()))
        assert self.loaded.status == 200, self.loaded.status
        self.read(self.loaded)
        self.waits = b"/site/news." in self.loaded.body
        self.htmx = f"{self.headers()}HX-Request: true\r\nX-Status: playing\r\n"
        self.seat_id = self.table.state["view"]["seats"][self.seat]["id"]
        return self

    def headers(self):
        cookies = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        return f"Cookie: {cookies}\r\nAccept-Encoding: gzip\r\n"

    def read(self, answer):
        if (revision := int(answer.header("x-revision"))) > self.revision:
            page = answer.body
            self.history.append((revision, time.perf_counter()))
            self.revision, self.seconds = revision, float(POLLER.search(page)[1])
            self.rest = float(rest[1]) if (rest := REST.search(page)) else 0
            self.is_awaited = b"your-turn" in page
            heard, moment = LISTENING.search(page), MOMENT.search(page)
            self.listening = f"&x={heard[1].decode()}" if heard else ""
            self.moment = moment[1].decode() if moment else ""

    def hear_reactions(self, answer):
        """As `games/reactions.js` does on a phone. True if the answer had any."""
        if told := re.search(rb"x-reactions: (\d+)", answer.head):
            self.listening = f"&x={told[1].decode()}&from={float(answer.header('x-now')) + BATCH_SECONDS:.2f}"
            self.batches += 1
        return bool(told)

    async def react(self, moment, kind):
        """True unless the reader has just moved on. A move may be using the page's own connection."""
        fields = {
            "seat": self.seat_id,
            "moment": moment,
            "kind": kind,
            "csrfmiddlewaretoken": self.cookies["csrftoken"],
        }
        headers = f"{self.headers()}Accept: application/json\r\nContent-Type: {FORM}\r\n"
        connection = await Connection.open(self.posting.port)
        answer = await connection.request(f"/t/{self.table.code}/reagir/", headers, urlencode(fields).encode())
        connection.close()
        assert answer.status in {200, 409}, (answer.status, answer.body[:300])
        return answer.status == 200

    def state(self):
        return self.posting.api(f"games/{self.table.code}/", token=self.table.seats[self.seat]["token"])

    def poll(self, wait=0):
        self.polls += 1
        waiting = f"&wait={wait:.2f}" if wait else ""
        return self.polling.request(
            f"/t/{self.table.code}/pouls/?r={self.revision}{self.listening}{waiting}", self.htmx
        )

    async def keep_polling(self, until, on_news):
        """As `site/news.js` does; or, against a release that does not have it, at the page's interval."""
        pause = PAUSE_SECONDS if self.waits else self.seconds
        while time.perf_counter() < until:
            await asyncio.sleep(pause)
            await self.is_not_playing.wait()
            asked = time.perf_counter()
            asked_on = self.polling
            try:
                answer = await self.poll(min(WAIT_SECONDS, max(until - asked, 0) + 2) if self.waits else 0)
            except ConnectionError:
                if self.polling is asked_on:
                    raise
                continue
            assert answer.status in {200, 204}, answer.status
            if answer.status == 200:
                self.read(answer)
                on_news(self)
            was_held = answer.status == 200 or self.hear_reactions(answer) or time.perf_counter() - asked > 1
            rest = max(PAUSE_SECONDS, self.rest if answer.status == 200 else 0)
            pause = rest if self.waits and was_held else self.seconds

    async def post(self, path, **fields):
        form = urlencode(fields | {"seat": self.seat_id, "csrfmiddlewaretoken": self.cookies["csrftoken"]})
        headers = f"{self.htmx}X-Revision: {self.revision}\r\nContent-Type: {FORM}\r\n"
        answer = await self.posting.request(path, headers, form.encode())
        assert answer.status == 200, (path, answer.status, answer.body[:300])
        return answer

    async def play(self, decision, move):
        text = move.get("text", "")
        posted = move | {"text": ""} if move["type"] == "write" else move
        if self.waits:
            await self.give_up_waiting()
        answer = await self.post(f"/t/{self.table.code}/jouer/", decision=decision, move=json.dumps(posted), text=text)
        self.read(answer)
        asyncio.get_running_loop().call_later(self.rest, self.is_not_playing.set)
        return int(answer.header("x-revision"))

    async def give_up_waiting(self):
        self.is_not_playing.clear()
        abandoned = self.polling
        self.polling = await Connection.open(abandoned.port)
        abandoned.close()

    def save_draft(self, decision, text):
        path = f"/de-mots/{self.table.code}/brouillon/auto/"
        return self.post(path, decision=decision, text=text, version=int(time.time() * 1000))

    def close(self):
        self.polling.close()
        self.posting.close()
