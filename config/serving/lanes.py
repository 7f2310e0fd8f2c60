"""The threads that run views."""

import asyncio
import threading
import time
from collections import deque
from queue import SimpleQueue
from typing import NamedTuple

from django.db import DEFAULT_DB_ALIAS, connections

from config.serving.exchange import ADD_THREAD, REPLACED, Answer, Environ, Respond
from config.sqlite.base import DatabaseWrapper

HEAD_START_SECONDS = 0.5
STUCK_AFTER_SECONDS = 0.1


class Request(NamedTuple):
    turn: float
    environ: Environ
    answered: "asyncio.Future[Answer]"


class Lane:
    """Threads that take requests in turn, posts first: someone waits for those. Each keeps its database connection."""

    def __init__(self, respond: Respond, threads: int) -> None:
        self.respond = respond
        self.posts: deque[Request] = deque()
        self.reads: deque[Request] = deque()
        self.arrived = threading.Condition(threading.Lock())
        for _thread in range(threads):
            self.add_thread()

    def add_thread(self) -> None:
        threading.Thread(target=self._work, daemon=True).start()

    def answer(self, environ: Environ) -> "asyncio.Future[Answer]":
        future: asyncio.Future[Answer] = asyncio.get_running_loop().create_future()
        queue, lead = (self.posts, HEAD_START_SECONDS) if environ["REQUEST_METHOD"] == "POST" else (self.reads, 0)
        with self.arrived:
            queue.append(Request(time.monotonic() - lead, environ, future))
            self.arrived.notify()
        return future

    def _next(self) -> Request:
        with self.arrived:
            while not (self.posts or self.reads):
                self.arrived.wait()
            is_posts_turn = self.posts and (not self.reads or self.posts[0].turn < self.reads[0].turn)
            return (self.posts if is_posts_turn and (not self.reads or self._can_write()) else self.reads).popleft()

    def _can_write(self) -> bool:
        return True

    def _work(self) -> None:
        while True:
            request = self._next()
            request.environ[ADD_THREAD] = self.add_thread
            self._run(request)
            if REPLACED in request.environ:
                # The request waited for a job, and another thread has taken this one's place.
                return connections.close_all()

    def _run(self, request: Request) -> None:
        _deliver([(request, self._outcome(request))])

    def _outcome(self, request: Request) -> Answer | Exception:
        try:
            return self.respond(request.environ)
        except Exception as error:
            return error


class SQLiteGamesLane(Lane):
    """One thread, since SQLite has one writer and a second thread would take Python from whoever holds the lock.

    It commits without waiting for the disk. Another thread then syncs once for all that were committed meanwhile,
    and only then are they answered. The write lock is free during the sync.
    """

    def __init__(self, respond: Respond) -> None:
        self.unsynced: SimpleQueue[tuple[Request, Answer | Exception, DatabaseWrapper]] = SimpleQueue()
        self.started_at: float | None = None
        super().__init__(respond, threads=1)
        threading.Thread(target=self._sync, daemon=True).start()
        threading.Thread(target=self._stand_in, daemon=True).start()

    def _can_write(self) -> bool:
        """While another worker has the write lock, a page can be drawn instead of waiting for it."""
        connection = connections[DEFAULT_DB_ALIAS]
        return not isinstance(connection, DatabaseWrapper) or connection.is_free_to_write()

    def _run(self, request: Request) -> None:
        connection = connections[DEFAULT_DB_ALIAS]
        assert isinstance(connection, DatabaseWrapper)
        connection.leaves_syncing, changes, self.started_at = True, connection.changes, time.monotonic()
        outcome, self.started_at = self._outcome(request), None
        # A post that changed nothing may repeat one that is committed and not yet synced.
        if connection.changes != changes or request.environ["REQUEST_METHOD"] == "POST":
            self.unsynced.put((request, outcome, connection))
        else:
            _deliver([(request, outcome)])

    def _sync(self) -> None:
        while True:
            batch = [self.unsynced.get()]
            while not self.unsynced.empty():
                batch.append(self.unsynced.get())
            try:
                batch[0][2].sync()
            except OSError as error:
                _deliver([(request, error) for request, _outcome, _connection in batch])
            else:
                _deliver([(request, outcome) for request, outcome, _connection in batch])

    def _stand_in(self) -> None:
        """While a move waits for someone else's long write, pages are still read."""
        while True:
            time.sleep(STUCK_AFTER_SECONDS)
            while (started_at := self.started_at) and time.monotonic() - started_at > STUCK_AFTER_SECONDS:
                with self.arrived:
                    request = self.reads.popleft() if self.reads else None
                if request is None:
                    break
                super()._run(request)


def _deliver(outcomes: list[tuple[Request, Answer | Exception]]) -> None:
    def on_loop() -> None:
        for request, outcome in outcomes:
            if request.answered.done():
                continue
            if isinstance(outcome, Exception):
                request.answered.set_exception(outcome)
            else:
                request.answered.set_result(outcome)

    outcomes[0][0].answered.get_loop().call_soon_threadsafe(on_loop)
