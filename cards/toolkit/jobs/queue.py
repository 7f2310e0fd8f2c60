"""One queue for all the workers of a machine. Each job has a ticket: an empty file whose name says whose turn it is."""

import hashlib
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

import psutil
from django.conf import settings
from django.db import connections
from django.utils.translation import gettext as _

from cards.toolkit.jobs.clients import Client
from cards.toolkit.jobs.files import is_fresh, jobs_folder, kept_fresh
from cards.toolkit.jobs.limits import MEGABYTE, abandoned
from cards.toolkit.refusals import Refusal

# A class of 35 shares one network address.
MOST_FOR_A_VISITOR, MOST_FOR_A_NETWORK, MOST_JOBS = 12, 48, 96
ROOM_FOR_TWO = 1800 * MEGABYTE
CONTAINER_LIMITS = ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes")
RUNNING = ".running"


class Ticket(NamedTuple):
    turn: int
    arrival: int
    network: str
    visitor: str
    chance: str

    @property
    def name(self) -> str:
        return "-".join(map(str, self))


@cache
def jobs_at_once() -> int:
    """One on a machine of 1 GB, which cannot hold two at their limit; otherwise two."""
    if settings.JOBS_AT_ONCE:
        return int(settings.JOBS_AT_ONCE)
    sizes = [psutil.virtual_memory().total]
    for path in CONTAINER_LIMITS:
        with suppress(OSError, ValueError):
            sizes.append(int(Path(path).read_bytes()))
    return 2 if min(sizes) >= ROOM_FOR_TWO else 1


@contextmanager
def turn_for(client: Client, *, places: int, patience: float) -> Iterator[None]:
    folder = jobs_folder("queue")
    ticket = next_ticket(client, _read(folder)[0])
    waiting, running = folder / ticket.name, folder / f"{ticket.name}{RUNNING}"
    try:
        with kept_fresh(waiting):
            _wait(client, ticket, running, places, time.monotonic() + patience)
            with kept_fresh(running):
                client.hear_progress(0)
                yield
    finally:
        for path in (running, waiting):
            with suppress(OSError):
                path.unlink()


def next_ticket(client: Client, queue: list[Ticket]) -> Ticket:
    """Each job that its visitor already has sends a ticket far back; each neighbour on its network, a little."""
    network, visitor = (hashlib.sha256(name.encode()).hexdigest()[:12] for name in (client.network, client.visitor))
    nearby = [ticket.visitor for ticket in queue if ticket.network == network]
    own = sum(ticket.visitor == visitor for ticket in queue)
    if own >= MOST_FOR_A_VISITOR or len(nearby) >= MOST_FOR_A_NETWORK or len(queue) >= MOST_JOBS:
        raise busy()
    turn = min((ticket.turn for ticket in queue), default=0) + 1 + 8 * own + len(set(nearby) - {visitor})
    return Ticket(turn, time.time_ns(), network, visitor, os.urandom(4).hex())


def busy() -> Refusal:
    return Refusal(_("Le site prépare déjà d’autres fichiers. Réessayez dans un instant."), code="busy", status=429)


def _wait(client: Client, ticket: Ticket, running: Path, places: int, deadline: float) -> None:
    while True:
        queue, started = _read(running.parent)
        ahead = len(started) + sum(other < ticket and other not in started for other in queue)
        if ahead < places:
            # Of two jobs that take the last place at once, at least one sees the other and gives it back.
            running.touch()
            if len(_read(running.parent)[1]) <= places:
                return
            running.unlink(missing_ok=True)
        client.hear_progress(max(ahead, 1))
        if client.is_gone():
            raise abandoned()
        if time.monotonic() > deadline:
            raise busy()
        if client.only_reads:
            _release_database()
        time.sleep(min(0.03 * max(ahead, 1) ** 1.5, 1))


def _read(folder: Path) -> tuple[list[Ticket], set[Ticket]]:
    """Every living ticket, and those that are running."""
    queue, started = [], set()
    for path in folder.iterdir():
        with suppress(OSError, ValueError):
            turn, arrival, network, visitor, chance = path.stem.split("-")
            ticket = Ticket(int(turn), int(arrival), network, visitor, chance)
            if not is_fresh(path):
                path.unlink()
            elif path.suffix == RUNNING:
                started.add(ticket)
            else:
                queue.append(ticket)
    return queue, started


def _release_database() -> None:
    """A long queue would use up PostgreSQL's connections."""
    for connection in connections.all(initialized_only=True):
        if not connection.in_atomic_block:
            connection.close()
