"""A player's browser: the requests that a table's page makes, at the pace that it makes them."""

import asyncio
import json
import re
import time
from urllib.parse import urlencode

from tests.benchmarks.harness.client import Connection

FORM = "application/x-www-form-urlencoded"
POLLER = re.compile(rb'id="poller"[^>]*?data-seconds="([\d.]+)"')


class Page:
    """`history` holds when each revision reached it, and the polling interval until then."""

    def __init__(self, table, seat):
        self.table, self.seat, self.history = table, seat, []
        self.cookies, self.revision, self.seconds, self.polls = {}, 0, 1.0, 0

    async def open(self, port):
        self.polling, self.posting = await Connection.open(port), await Connection.open(port)
        for path in (self.table.seats[self.seat]["link"], f"/t/{self.table.code}/"):
            self.loaded = await self.polling.request(path, self.headers())
            self.cookies |= dict(re.findall(r"set-cookie: (\w+)=([^;]+)", self.loaded.head.decode()))
        assert self.loaded.status == 200, self.loaded.status
        self.read(self.loaded)
        self.htmx = f"{self.headers()}HX-Request: true\r\nX-Status: playing\r\n"
        self.seat_id = self.table.state["view"]["seats"][self.seat]["id"]
        return self

    def headers(self):
        cookies = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        return f"Cookie: {cookies}\r\nAccept-Encoding: gzip\r\n"

    def read(self, answer):
        if (revision := int(answer.header("x-revision"))) > self.revision:
            page = answer.body
            self.history.append((revision, time.perf_counter(), self.seconds))
            self.revision, self.seconds = revision, float(POLLER.search(page)[1])
            self.is_awaited = b"your-turn" in page

    def state(self):
        return self.posting.api(f"games/{self.table.code}/", token=self.table.seats[self.seat]["token"])

    def poll(self):
        self.polls += 1
        return self.polling.request(f"/t/{self.table.code}/pouls/?r={self.revision}", self.htmx)

    async def keep_polling(self, until, on_news):
        while time.perf_counter() < until:
            await asyncio.sleep(self.seconds)
            answer = await self.poll()
            assert answer.status in {200, 204}, answer.status
            if answer.status == 200:
                self.read(answer)
                on_news(self)

    async def post(self, path, **fields):
        form = urlencode(fields | {"seat": self.seat_id, "csrfmiddlewaretoken": self.cookies["csrftoken"]})
        answer = await self.posting.request(path, f"{self.htmx}Content-Type: {FORM}\r\n", form.encode())
        assert answer.status == 200, (path, answer.status, answer.body[:300])
        return answer

    async def play(self, decision, move):
        text = move.get("text", "")
        posted = move | {"text": ""} if move["type"] == "write" else move
        answer = await self.post(f"/t/{self.table.code}/jouer/", decision=decision, move=json.dumps(posted), text=text)
        self.read(answer)
        return int(answer.header("x-revision"))

    def save_draft(self, decision, text):
        path = f"/de-mots/{self.table.code}/brouillon/auto/"
        return self.post(path, decision=decision, text=text, version=int(time.time() * 1000))

    def close(self):
        self.polling.close()
        self.posting.close()
