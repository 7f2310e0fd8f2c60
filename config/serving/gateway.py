"""Between granian and Django. The event loop receives each request whole and holds those that wait for news.

It runs no view, takes no lock and writes nothing. Under plain WSGI, a phone that lost its network halfway through
a form would hold a thread for ever.
"""

import asyncio
import os
import signal
import time
from dataclasses import replace
from functools import partial
from io import BytesIO
from typing import Any

from django.conf import settings

from cards.toolkit.news import WAIT
from config.database.failures import full_disk
from config.guards.addresses import client_address
from config.serving.asgi import Message, Peer, Receive, Send, environ_of
from config.serving.bodies import BodyReceiver
from config.serving.chains import declaration_at
from config.serving.exchange import CONNECTION, Answer, Environ, Respond
from config.serving.lanes import Lane, SQLiteGamesLane
from config.serving.listening import listen
from config.serving.waiting import WaitingRoom

CROWDED_RETRY_SECONDS = "1"
UNWATCHED_SECONDS = 1
# Ours, and the one in which granian waits for it.
LIFESPAN_TASKS = 2


class Gateway:
    def __init__(self, respond: Respond) -> None:
        games = SQLiteGamesLane(respond) if settings.USES_SQLITE else Lane(respond, settings.GAME_THREADS)
        self.lanes = {"games": games, "pages": Lane(respond, settings.OTHER_THREADS)}
        self.receiver, self.room = BodyReceiver(), WaitingRoom()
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

    async def answer(self, environ: Environ, peer: Peer) -> Answer:
        """Runs the view, and again at each piece of news for as long as it asks to wait."""
        lane, ends_at = self.lanes[declaration_at(environ["PATH_INFO"]).lane], float("inf")
        while True:
            attempt, since = environ.copy(), self.room.count
            answer = await lane.answer(attempt)
            if (wanted := attempt.get(WAIT)) is None:
                return answer
            ends_at = min(ends_at, time.monotonic() + wanted.seconds)
            if (left := ends_at - time.monotonic()) < 0.01:
                return answer
            if not self.room.has_room_for(address := client_address(environ)):
                return answer[0], [*answer[1], ("Retry-After", CROWDED_RETRY_SECONDS)], answer[2]
            # Until someone waits, news is not worth a wake-up.
            self.listening = self.listening or asyncio.create_task(listen(self.room.hear))
            wanted, attempt = replace(wanted, seconds=left), {}
            # With room to spare, a client that leaves need not be noticed at once.
            unwatched = UNWATCHED_SECONDS if self.room.has_room_for(address, share=0.5) else 0
            departure = partial(peer.departure, after=unwatched)
            if not await self.room.wait(wanted, since=since, address=address, departure=departure):
                return answer
            environ["wsgi.input"] = BytesIO()
