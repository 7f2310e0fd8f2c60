"""Between granian and Django: the event loop receives each request whole, and only then is it answered.

Under plain WSGI, a phone that lost its network halfway through a form would hold a thread for ever.
Games have a thread of their own, so that no password check, PDF or import makes them wait.
"""

import asyncio
import os
import re
import sys
import threading
import time
from collections.abc import Callable
from contextvars import Context
from functools import lru_cache
from io import BytesIO
from itertools import count
from pathlib import Path
from queue import PriorityQueue

from django.conf import settings
from django.db import connections
from granian.rsgi import HTTPProtocol, ProtocolClosed, ProtocolError, Scope

from config.failures import full_disk
from config.serving.bodies import BodyReceiver
from config.serving.exchange import Answer, Environ
from config.serving.job_clients import ADD_THREAD, CONNECTION, REPLACED

GAME_PATHS = re.compile(r"/t/[^/]+/|/de-mots/[^/]+/brouillon/|/api/v1/games/|/healthz")
HEAD_START_SECONDS = 0.5
PLAIN_HEADERS = {"content-type": "CONTENT_TYPE", "content-length": "CONTENT_LENGTH"}


class Lane:
    """Threads that take requests in turn, posts first: someone waits for those. Each keeps its database connection."""

    def __init__(self, respond: Callable[[Environ], Answer], threads: int) -> None:
        self.respond = respond
        self.waiting: PriorityQueue[tuple[float, int, Environ, asyncio.Future[Answer]]] = PriorityQueue()
        self.arrivals = count()
        for _thread in range(threads):
            self.add_thread()

    def add_thread(self) -> None:
        threading.Thread(target=self._work, daemon=True).start()

    def answer(self, environ: Environ) -> "asyncio.Future[Answer]":
        future: asyncio.Future[Answer] = asyncio.get_running_loop().create_future()
        turn = time.monotonic() - (HEAD_START_SECONDS if environ["REQUEST_METHOD"] == "POST" else 0)
        self.waiting.put((turn, next(self.arrivals), environ, future))
        return future

    def _work(self) -> None:
        while True:
            _turn, _arrival, environ, future = self.waiting.get()
            environ[ADD_THREAD] = self.add_thread
            try:
                future.get_loop().call_soon_threadsafe(future.set_result, self.respond(environ))
            except Exception as error:
                future.get_loop().call_soon_threadsafe(future.set_exception, error)
            if REPLACED in environ:
                # The request waited for a job, and another thread has taken this one's place.
                return connections.close_all()


class Gateway:
    def __init__(self, respond: Callable[[Environ], Answer], shortcut: Callable[[Environ], Answer | None]) -> None:
        # With SQLite, passing a shortcut to a thread costs as much as taking it. A database server may keep us waiting.
        self.shortcut = shortcut if settings.USES_SQLITE else None
        self.games = Lane(
            respond if self.shortcut else lambda environ: shortcut(environ) or respond(environ), settings.GAME_THREADS
        )
        self.others = Lane(respond, settings.OTHER_THREADS)
        # On an event loop Django keeps a database connection for each context, so all shortcuts share this one.
        self.shortcut_context = Context()
        self.receiver = BodyReceiver()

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
        lane = self.games if GAME_PATHS.match(environ["PATH_INFO"]) else self.others
        at_once = self.shortcut_context.run(self.shortcut, environ) if self.shortcut and lane is self.games else None
        status, headers, content = at_once or await lane.answer(environ)
        if isinstance(content, Path):
            return protocol.response_file(status, headers, str(content))
        return protocol.response_bytes(status, headers, content)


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
