"""The threads that run views."""

import asyncio
import threading
import time
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import IntEnum
from queue import SimpleQueue
from typing import NamedTuple

from django.db import DEFAULT_DB_ALIAS, connections

from config.serving.exchange import ADD_THREAD, REPLACED, Answer, Environ, Respond
from config.sqlite.base import DatabaseWrapper

STUCK_AFTER_SECONDS = 0.1
BURST_SECONDS = 0.008


class Urgency(IntEnum):
    """A request counts as having come this many seconds later, so that none is put off for ever."""

    POST = -2
    NEWS = -1
    READ = 0
    UNHURRIED = 1


READING = (Urgency.NEWS, Urgency.READ)


class Request(NamedTuple):
    turn: float
    environ: Environ
    answered: "asyncio.Future[Answer]"


Outcome = tuple[Request, Answer | Exception]


@dataclass
class Burst:
    """Requests run one after the other, and not yet answered: waking another thread for each would slow the next."""

    since: float = 0
    reads: list[Outcome] = field(default_factory=list)
    writes: list[Outcome] = field(default_factory=list)
    connection: DatabaseWrapper | None = None


class Lane:
    """Threads that take requests in turn. Each keeps its database connection."""

    def __init__(self, respond: Respond, threads: int) -> None:
        self.respond = respond
        self.queues: dict[Urgency, deque[Request]] = {urgency: deque() for urgency in Urgency}
        self.arrived = threading.Condition(threading.Lock())
        for _thread in range(threads):
            self.add_thread()

    def add_thread(self) -> None:
        threading.Thread(target=self._work, daemon=True).start()

    def answer(self, environ: Environ, urgency: Urgency | None = None) -> "asyncio.Future[Answer]":
        if urgency is None:
            urgency = Urgency.POST if environ["REQUEST_METHOD"] == "POST" else Urgency.READ
        future: asyncio.Future[Answer] = asyncio.get_running_loop().create_future()
        with self.arrived:
            self.queues[urgency].append(Request(time.monotonic() + urgency, environ, future))
            self.arrived.notify()
        return future

    def _next(self) -> Request:
        with self.arrived:
            while (first := self._first(self.queues)) is None:
                self.arrived.wait()
            if first not in READING and (read := self._first(READING)) is not None and not self._can_write():
                first = read
            return self.queues[first].popleft()

    def _first(self, among: Iterable[Urgency]) -> Urgency | None:
        heads = [(queue[0].turn, urgency) for urgency in among if (queue := self.queues[urgency])]
        return min(heads)[1] if heads else None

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
        self.unsynced: SimpleQueue[tuple[list[Outcome], DatabaseWrapper]] = SimpleQueue()
        self.started_at: float | None = None
        self.burst = Burst()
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
        wrote = connection.changes != changes or request.environ["REQUEST_METHOD"] == "POST"
        with self.arrived:
            self.burst.connection = connection
            (self.burst.writes if wrote else self.burst.reads).append((request, outcome))
            self.burst.since = self.burst.since or time.monotonic()
            goes_on = any(self.queues.values()) and time.monotonic() - self.burst.since < BURST_SECONDS
        if not goes_on:
            self._end_burst()

    def _end_burst(self) -> None:
        with self.arrived:
            burst, self.burst = self.burst, Burst()
        if burst.writes and burst.connection:
            self.unsynced.put((burst.writes, burst.connection))
        if burst.reads:
            _deliver(burst.reads)

    def _sync(self) -> None:
        while True:
            outcomes, connection = self.unsynced.get()
            while not self.unsynced.empty():
                outcomes += self.unsynced.get()[0]
            try:
                connection.sync()
            except OSError as error:
                outcomes = [(request, error) for request, _outcome in outcomes]
            _deliver(outcomes)

    def _stand_in(self) -> None:
        """While a move waits for someone else's long write, pages are still read."""
        while True:
            time.sleep(STUCK_AFTER_SECONDS)
            while (started_at := self.started_at) and time.monotonic() - started_at > STUCK_AFTER_SECONDS:
                self._end_burst()
                with self.arrived:
                    if (first := self._first(READING)) is None:
                        break
                    request = self.queues[first].popleft()
                super()._run(request)


def _deliver(outcomes: list[Outcome]) -> None:
    def on_loop() -> None:
        for request, outcome in outcomes:
            if request.answered.done():
                continue
            if isinstance(outcome, Exception):
                request.answered.set_exception(outcome)
            else:
                request.answered.set_result(outcome)

    outcomes[0][0].answered.get_loop().call_soon_threadsafe(on_loop)
