"""A bare HTTP client. The load shares two cores with the server, and a full client would cost as much as a poll."""

import asyncio
import gzip
import random
import time
from dataclasses import dataclass, field
from typing import NamedTuple

import orjson

from tests.api_players import NAMES, choose

TEXT = "Il pleuvait des virgules sur la ville, et le facteur les ramassait une à une pour finir ses phrases. " * 3
IDLE_SECONDS = 30  # after which granian closes a connection


class Answer(NamedTuple):
    status: int
    head: bytes
    content: bytes

    def header(self, name):
        return self.head.partition(f"\r\n{name}: ".encode())[2].partition(b"\r\n")[0].decode()

    @property
    def body(self):
        return gzip.decompress(self.content) if self.header("content-encoding") else self.content

    def json(self):
        assert self.status < 300, (self.status, self.body)
        return orjson.loads(self.body)


class Connection(asyncio.Protocol):
    """Kept alive, one request at a time. Like a browser, it connects again once the server has closed it idle."""

    @classmethod
    async def open(cls, port):
        connection = cls()
        connection.port = port
        await connection.connect()
        return connection

    async def connect(self):
        await asyncio.get_running_loop().create_connection(lambda: self, "127.0.0.1", self.port)

    def connection_made(self, transport):
        self.transport, self.received, self.awaited = transport, b"", None
        self.used_at, self.is_abandoned = time.monotonic(), False

    def data_received(self, data):
        self.received += data
        head, complete, content = self.received.partition(b"\r\n\r\n")
        answer = Answer(int(head[9:12] or 0), head, content)
        if complete and len(content) >= int(answer.header("content-length") or 0):
            self.received = b""
            if not self.awaited.done():
                self.awaited.set_result(answer)

    def connection_lost(self, error):
        if self.awaited and not self.awaited.done():
            self.awaited.set_exception(ConnectionError("The server hung up."))

    async def request(self, path, headers="", body=None):
        start = f"GET {path}" if body is None else f"POST {path}"
        length = "" if body is None else f"Content-Length: {len(body)}\r\n"
        message = f"{start} HTTP/1.1\r\nHost: 127.0.0.1\r\n{headers}{length}\r\n".encode() + (body or b"")
        sent_at = time.monotonic()
        try:
            return await self.exchange(message)
        except ConnectionError:
            # The server was closing it just then: only in that case does a browser send again.
            if self.is_abandoned or abs(sent_at - self.used_at - IDLE_SECONDS) > 2:
                raise
            return await self.exchange(message)

    async def exchange(self, message):
        if self.transport.is_closing():
            await self.connect()
        self.awaited = asyncio.get_running_loop().create_future()
        self.transport.write(message)
        answer = await self.awaited
        self.used_at = time.monotonic()
        return answer

    async def api(self, path, body=None, token=""):
        headers = f"Authorization: Bearer {token}\r\nContent-Type: application/json\r\n"
        content = None if body is None else orjson.dumps(body)
        return (await self.request(f"/api/v1/{path}", headers, content)).json()

    def close(self):
        self.is_abandoned = True
        self.transport.close()


@dataclass
class Table:
    """A live game of Dé-mots, played through the API as fast as it answers."""

    connection: Connection
    code: str
    seats: list[dict]
    state: dict = field(default_factory=dict)
    moves: int = 0

    @classmethod
    async def open(cls, port, players, **options):
        connection = await Connection.open(port)
        host = await connection.api("games/", {"game": "demots", "name": NAMES[0], "pace": "live", "options": options})
        table = cls(connection, host["code"], [host])
        for name in NAMES[1:players]:
            table.seats.append(await connection.api(f"games/{table.code}/seats/", {"name": name}))
        table.state = await table.call(0, "start/", {})
        return table

    @property
    def is_over(self):
        return self.state["status"] == "finished"

    def call(self, seat, path="", body=None):
        return self.connection.api(f"games/{self.code}/{path}", body, self.seats[seat]["token"])

    async def next_move(self):
        """A seat that did not make the last move must first fetch its state, as any client would."""
        if not self.state["moves"]:
            self.state = await self.call(self.state["view"]["waiting"][0])
        return self.state["view"]["you"], {"decision": self.state["decision"], "move": self.chosen_in(self.state)}

    def chosen_in(self, state):
        offered = [move for move in state["moves"] if move["type"] != "withdraw"]
        return choose({"moves": offered}, random, TEXT)

    async def post(self, seat, body):
        self.state = await self.call(seat, "moves/", body)
        self.moves += 1

    async def play(self, moves):
        while self.moves < moves and not self.is_over:
            await self.post(*await self.next_move())
