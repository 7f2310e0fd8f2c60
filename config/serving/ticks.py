"""What can wait a moment is done at the next tick, all together.

A request that finds the processor's caches cold costs about twice as much, and writes that run together share a sync.
"""

import asyncio
import random
import time

TICK_SECONDS = 0.2


class Ticks:
    def __init__(self) -> None:
        # Workers that ticked together would queue for the database.
        self.phase = random.random()
        self.gathered: list[asyncio.Future[None]] = []

    def rounded_up(self, seconds: float) -> float:
        """The delay until the first tick that is at least so far away."""
        return seconds + (self.phase - time.monotonic() - seconds) % TICK_SECONDS

    def next(self) -> "asyncio.Future[None]":
        loop = asyncio.get_running_loop()
        if not self.gathered:
            loop.call_later(self.rounded_up(0), self._release)
        self.gathered.append(released := loop.create_future())
        return released

    def _release(self) -> None:
        gathered, self.gathered = self.gathered, []
        for released in gathered:
            if not released.done():
                released.set_result(None)
