"""Requests that wait for news. They live on the event loop, with no thread and no database connection."""

import asyncio
from collections import Counter, defaultdict
from collections.abc import Callable, Coroutine
from typing import Any, NamedTuple, TypeVar

from django.conf import settings

from cards.toolkit.news import Wait

T = TypeVar("T")
Departure = Callable[[], Coroutine[Any, Any, object]]
Outcome = asyncio.Future[Any]

MOST_REMEMBERED = 20_000


class Client(NamedTuple):
    address: str
    cookies: str
    departure: Departure


class WaitingRoom:
    def __init__(self) -> None:
        self.count = 0
        """Of the news heard so far. A request notes it before its view runs, so that none slips by meanwhile."""
        self.last_heard: dict[str, int] = {}
        self.forgotten_up_to = 0
        self.waiting: dict[str, set[Outcome]] = defaultdict(set)
        self.held: dict[Outcome, asyncio.Task[object] | None] = {}
        """With the task that watches for its client's departure."""
        self.unwatched: dict[str, dict[Outcome, Departure]] = defaultdict(dict)
        """By their cookies. Watching costs two trips to granian's threads, and with room to spare it can wait."""
        self.by_address: Counter[str] = Counter()
        self.is_closed = False

    def hear(self, topic: str | None) -> None:
        self.count += 1
        if topic is None or len(self.last_heard) >= MOST_REMEMBERED:
            self.last_heard, self.forgotten_up_to = {}, self.count
        else:
            self.last_heard[topic] = self.count
        for wake_up in set().union(*self.waiting.values()) if topic is None else self.waiting.get(topic, ()):
            _settle(wake_up, True)

    def close(self) -> None:
        self.is_closed = True
        for outcome in self.held:
            _settle(outcome, None)

    def has_room_for(self, address: str, *, share: float = 1) -> bool:
        is_full = len(self.held) >= share * settings.MOST_WAITING
        is_greedy = settings.RATE_LIMITS and self.by_address[address] >= share * settings.MOST_WAITING_FROM_ONE_ADDRESS
        return not (self.is_closed or is_full or is_greedy)

    async def wait(self, wanted: Wait, *, since: int, client: Client) -> bool:
        """True when the view must run again. False when its last answer stands: the client or the server is leaving."""
        if since < self.forgotten_up_to or any(self.last_heard.get(topic, 0) > since for topic in wanted.topics):
            return True
        loop = asyncio.get_running_loop()
        wake_up = loop.create_future()
        timer = loop.call_later(wanted.seconds, _settle, wake_up, True)
        for topic in wanted.topics:
            self.waiting[topic].add(wake_up)
        try:
            return bool(await self.hold(wake_up, client))
        finally:
            timer.cancel()
            for topic in wanted.topics:
                self.waiting[topic].discard(wake_up)
                if not self.waiting[topic]:
                    del self.waiting[topic]

    async def hold(self, outcome: "asyncio.Future[T]", client: Client) -> T | None:
        """Counts against the caps until the outcome is known. None when the client or the server is leaving."""
        address, cookies, departure = client
        self.held[outcome] = None
        self.by_address[address] += 1
        if self.has_room_for(address, share=0.5):
            self.unwatched[cookies][outcome] = departure
        else:
            self._watch({outcome: departure})
        try:
            return await outcome
        finally:
            if watching := self.held.pop(outcome):
                watching.cancel()
            self.unwatched[cookies].pop(outcome, None)
            if not self.unwatched[cookies]:
                del self.unwatched[cookies]
            self.by_address[address] -= 1
            if not self.by_address[address]:
                del self.by_address[address]

    def expect_departure(self, cookies: str) -> None:
        """A browser that asks for something else has often given up its poll, and no news need be drawn for that."""
        self._watch(self.unwatched.pop(cookies, {}))

    def _watch(self, departures: dict[Outcome, Departure]) -> None:
        async def watch(outcome: Outcome, departure: Departure) -> None:
            await departure()
            _settle(outcome, None)

        for outcome, departure in departures.items():
            if not outcome.done():
                self.held[outcome] = asyncio.create_task(watch(outcome, departure))


def _settle(outcome: Outcome, result: object) -> None:
    if not outcome.done():
        outcome.set_result(result)
