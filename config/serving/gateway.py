"""Between granian and Django. The event loop receives each request whole and holds those that wait for news.

It runs no view, takes no lock and writes nothing. Under plain WSGI, a phone that lost its network halfway through
a form would hold a thread for ever.
"""

import asyncio
import os
import signal
import sys
import time
from dataclasses import replace
from functools import lru_cache
from io import BytesIO
from pathlib import Path
from typing import Any

from django.conf import settings
from granian.rsgi import HTTPProtocol, ProtocolClosed, ProtocolError, Scope

from cards.toolkit.news import WAIT
from config.database.failures import full_disk
from config.guards.addresses import client_address
from config.serving.bodies import BodyReceiver
from config.serving.chains import declaration_at
from config.serving.exchange import CONNECTION, Answer, Environ, Respond
from config.serving.lanes import Lane, SQLiteGamesLane
from config.serving.listening import listen
from config.serving.waiting import WaitingRoom

PLAIN_HEADERS = {"content-type": "CONTENT_TYPE", "content-length": "CONTENT_LENGTH"}
CROWDED_RETRY_SECONDS = "1"


class Gateway:
    def __init__(self, respond: Respond) -> None:
        games = SQLiteGamesLane(respond) if settings.USES_SQLITE else Lane(respond, settings.GAME_THREADS)
        self.lanes = {"games": games, "pages": Lane(respond, settings.OTHER_THREADS)}
        self.receiver, self.room = BodyReceiver(), WaitingRoom()
        self.listening: asyncio.Task[None] | None = None

    def __rsgi_init__(self, loop: asyncio.AbstractEventLoop) -> None:
        """Granian waits for every open request before it says that it is stopping: so we watch its signals too."""
        granians = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)}

        def stop(number: int, frame: Any) -> None:
            loop.call_soon_threadsafe(self.room.close)
            if callable(handler := granians[signal.Signals(number)]):
                handler(number, frame)

        for number in granians:
            signal.signal(number, stop)

    def __rsgi_del__(self, loop: asyncio.AbstractEventLoop) -> None:
        """Finish what is under way, then leave at once: granian's threads panic if Python shuts down under them."""
        if under_way := asyncio.all_tasks(loop):
            loop.run_until_complete(asyncio.wait(under_way, timeout=3))
        time.sleep(0.1)
        os._exit(0)

    async def __rsgi__(self, scope: Scope, protocol: HTTPProtocol) -> None:
        environ = environ_of(scope)
        environ[CONNECTION] = asyncio.get_running_loop(), protocol
        try:
            if "CONTENT_LENGTH" in environ or "HTTP_TRANSFER_ENCODING" in environ:
                await self.receiver.receive(protocol, environ)
        except (TimeoutError, EOFError, ProtocolClosed, ProtocolError):
            return protocol.response_empty(408, [("connection", "close")])
        except OSError:
            return protocol.response_str(507, [("content-type", "text/plain; charset=utf-8")], str(full_disk()))
        status, headers, content = await self.answer(environ, protocol)
        if isinstance(content, Path):
            return protocol.response_file(status, headers, str(content))
        return protocol.response_bytes(status, headers, content)

    async def answer(self, environ: Environ, protocol: HTTPProtocol) -> Answer:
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
            if not await self.room.wait(wanted, since=since, address=address, departure=protocol.client_disconnect):
                return answer
            environ["wsgi.input"] = BytesIO()


def environ_of(scope: Scope) -> Environ:
    server, _colon, port = scope.server.rpartition(":")
    environ: Environ = {
        "REQUEST_METHOD": scope.method,
        "PATH_INFO": scope.path.encode().decode("latin-1"),
        "QUERY_STRING": scope.query_string.encode().decode("latin-1"),
        "REMOTE_ADDR": scope.client.rpartition(":")[0].strip("[]"),
        "SERVER_NAME": server,
        "SERVER_PORT": port,
        "wsgi.url_scheme": scope.scheme,
        "wsgi.input": BytesIO(),
        "wsgi.errors": sys.stderr,
    }
    for name, value in scope.headers.items():
        if key := _environ_key(name):
            environ[key] = f"{environ[key]}{'; ' if name == 'cookie' else ','}{value}" if key in environ else value
    return environ


@lru_cache(maxsize=64)
def _environ_key(header: str) -> str | None:
    # X_Forwarded_For must not pass for the X-Forwarded-For that a proxy sets.
    if "_" in header:
        return None
    return PLAIN_HEADERS.get(header) or f"HTTP_{header.upper().replace('-', '_')}"
