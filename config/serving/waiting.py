"""Requests that wait for news. They live on the event loop, with no thread and no database connection."""

import asyncio
from collections import Counter, defaultdict
from collections.abc import Awaitable, Callable

from django.conf import settings

from cards.toolkit.news import Wait

MOST_REMEMBERED = 20_000


class WaitingRoom:
    def __init__(self) -> None:
        self.count = 0
        """Of the news heard so far. A request notes it before its view runs, so that none slips by meanwhile."""
        self.last_heard: dict[str, int] = {}
        self.forgotten_up_to = 0
        self.waiting: dict[str, set[asyncio.Future[bool]]] = defaultdict(set)
        self.everyone: set[asyncio.Future[bool]] = set()
        self.by_address: Counter[str] = Counter()
        self.is_closed = False

    def hear(self, topic: str | None) -> None:
        self.count += 1
        if topic is None or len(self.last_heard) >= MOST_REMEMBERED:
            self.last_heard, self.forgotten_up_to = {}, self.count
        else:
            self.last_heard[topic] = self.count
        for wake_up in self.everyone if topic is None else self.waiting.get(topic, ()):
            _settle(wake_up, True)

    def close(self) -> None:
        self.is_closed = True
        for wake_up in self.everyone:
            _settle(wake_up, False)

    def has_room_for(self, address: str, *, share: float = 1) -> bool:
        is_full = len(self.everyone) >= share * settings.MOST_WAITING
        is_greedy = settings.RATE_LIMITS and self.by_address[address] >= share * settings.MOST_WAITING_FROM_ONE_ADDRESS
        return not (self.is_closed or is_full or is_greedy)

    async def wait(self, wanted: Wait, *, since: int, address: str, departure: Callable[[], Awaitable[object]]) -> bool:
        """True when the view must run again. False when its last answer stands: the client or the server is leaving."""
        if since < self.forgotten_up_to or any(self.last_heard.get(topic, 0) > since for topic in wanted.topics):
            return True
        loop = asyncio.get_running_loop()
        wake_up: asyncio.Future[bool] = loop.create_future()
        timer, gone = loop.call_later(wanted.seconds, _settle, wake_up, True), asyncio.ensure_future(departure())
        gone.add_done_callback(lambda _gone: _settle(wake_up, False))
        self._enter(wake_up, wanted, address)
        try:
            return await wake_up
        finally:
            timer.cancel()
            gone.cancel()
            self._leave(wake_up, wanted, address)

    def _enter(self, wake_up: "asyncio.Future[bool]", wanted: Wait, address: str) -> None:
        self.everyone.add(wake_up)
        self.by_address[address] += 1
        for topic in wanted.topics:
            self.waiting[topic].add(wake_up)

    def _leave(self, wake_up: "asyncio.Future[bool]", wanted: Wait, address: str) -> None:
        self.everyone.discard(wake_up)
        self.by_address[address] -= 1
        if not self.by_address[address]:
            del self.by_address[address]
        for topic in wanted.topics:
            self.waiting[topic].discard(wake_up)
            if not self.waiting[topic]:
                del self.waiting[topic]


def _settle(wake_up: "asyncio.Future[bool]", runs_again: bool) -> None:
    if not wake_up.done():
        wake_up.set_result(runs_again)
