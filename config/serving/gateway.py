"""Between granian and Django. The event loop receives each request whole and holds those that wait for news.

It runs no view, takes no lock and writes nothing. Under plain WSGI, a phone that lost its network halfway through
a form would hold a thread for ever.
"""

import asyncio
import os
import signal
import sys
import time
from io import BytesIO
from typing import Any, NamedTuple

from django.conf import settings

from cards.toolkit.news import WAIT, Wait
from config.database.failures import full_disk
from config.guards.addresses import client_address
from config.serving.asgi import Message, Peer, Receive, Send, environ_of
from config.serving.bodies import BodyReceiver
from config.serving.chains import declaration_at
from config.serving.exchange import CONNECTION, Answer, Environ, Respond
from config.serving.lanes import Lane, SQLiteGamesLane, Urgency
from config.serving.listening import listen
from config.serving.parties import Parties, Party, can_be_shared, patience_of
from config.serving.ticks import Ticks
from config.serving.waiting import Client, WaitingRoom

CROWDED_RETRY_SECONDS = "1"
NOBODY_LISTENS: Answer = (204, [], b"")
# Ours, and the one in which granian waits for it.
LIFESPAN_TASKS = 2


class Held(NamedTuple):
    """A request that is willing to wait."""

    environ: Environ
    lane: Lane
    client: Client
    ends_at: float


class Gateway:
    def __init__(self, respond: Respond) -> None:
        games = SQLiteGamesLane(respond) if settings.USES_SQLITE else Lane(respond, settings.GAME_THREADS)
        self.lanes = {"games": games, "pages": Lane(respond, settings.OTHER_THREADS)}
        self.receiver, self.ticks = BodyReceiver(), Ticks()
        self.room, self.parties = WaitingRoom(), Parties()
        self.listening: asyncio.Task[None] | None = None

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self.live(receive, send)
        environ, peer = environ_of(scope), Peer(receive, send)
        # A request that waits would keep it in memory.
        scope.clear()
        environ[CONNECTION] = asyncio.get_running_loop(), peer
        try:
            if "CONTENT_LENGTH" in environ or "HTTP_TRANSFER_ENCODING" in environ:
                await self.receiver.receive(peer, environ)
        except (TimeoutError, EOFError):
            return await peer.respond(408, [("connection", "close")])
        except OSError:
            return await peer.respond(507, [("content-type", "text/plain; charset=utf-8")], str(full_disk()).encode())
        return await peer.respond(*await self.answer(environ, peer))

    async def live(self, receive: Receive, send: Send) -> None:
        """At the end, finish what is under way and leave at once: granian's threads panic if Python shuts down."""
        await receive()
        self.watch_signals(asyncio.get_running_loop())
        await send({"type": "lifespan.startup.complete"})
        await receive()
        deadline = time.monotonic() + 3
        while len(asyncio.all_tasks()) > LIFESPAN_TASKS and time.monotonic() < deadline:
            await asyncio.sleep(0.02)
        time.sleep(0.1)
        os._exit(0)

    def watch_signals(self, loop: asyncio.AbstractEventLoop) -> None:
        """Granian waits for every open request before it says that it is stopping: so we watch its signals too."""
        granians = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)}

        def stop(number: int, frame: Any) -> None:
            loop.call_soon_threadsafe(self.room.close)
            if callable(handler := granians[signal.Signals(number)]):
                handler(number, frame)

        for number in granians:
            signal.signal(number, stop)
        if sys.platform != "win32":
            # Ctrl-C also reaches the parent, which then stops us. It would take our leaving first for a crash.
            loop.add_signal_handler(signal.SIGINT, lambda: None)

    async def answer(self, environ: Environ, peer: Peer) -> Answer:
        declaration = declaration_at(environ["PATH_INFO"])
        lane = self.lanes[declaration.lane]
        if declaration.unhurried:
            await self.ticks.next()
            return await lane.answer(environ, Urgency.UNHURRIED)
        cookies = environ.get("HTTP_COOKIE", "")
        if not (patience := patience_of(environ)):
            if cookies:
                self.room.expect_departure(cookies)
            return await lane.answer(environ)
        client = Client(client_address(environ), cookies, peer.departure)
        held = Held(environ, lane, client, time.monotonic() + patience)
        if self.room.has_room_for(client.address) and (outcome := self.parties.follow(environ, held.ends_at)):
            if answer := await self.room.hold(outcome, client):
                return answer
            if peer.has_left:
                return NOBODY_LISTENS
        party = self.parties.lead(environ, held.ends_at)
        try:
            return await self.answer_on_news(held, party)
        finally:
            self.parties.end(party)

    async def answer_on_news(self, held: Held, party: Party) -> Answer:
        """Runs the view, and again at each piece of news for as long as it asks to wait."""
        while True:
            attempt, since = held.environ.copy(), self.room.count
            answer = await held.lane.answer(attempt, Urgency.NEWS)
            wanted, left = attempt.get(WAIT), held.ends_at - time.monotonic()
            is_shared = can_be_shared(attempt, answer)
            if wanted is None or left < 0.01:
                self.parties.end(party, answer if is_shared else None)
                return answer
            if not is_shared:
                self.parties.end(party)
            if not self.room.has_room_for(held.client.address):
                return answer[0], [*answer[1], ("Retry-After", CROWDED_RETRY_SECONDS)], answer[2]
            # Until someone waits, news is not worth a wake-up.
            self.listening = self.listening or asyncio.create_task(listen(self.room.hear))
            wanted, attempt = Wait(wanted.topics, min(self.ticks.rounded_up(wanted.seconds), left)), {}
            if not await self.room.wait(wanted, since=since, client=held.client):
                return answer
            held.environ["wsgi.input"] = BytesIO()
