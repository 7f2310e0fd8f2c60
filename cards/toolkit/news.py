"""Tells waiting requests, in every process and on every server, that something has changed.

News is only a topic, such as `table:12`: whoever hears it runs their view again. News that gets lost
delays a page until its wait ends, and no more.
"""

import socket
import time
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, lru_cache, partial
from pathlib import Path

from django.conf import settings
from django.db import DEFAULT_DB_ALIAS, connections
from django.http import HttpRequest

LONGEST_WAIT = 25
WAIT, ALIKE = "tablee.wait", "tablee.alike"
POSTGRESQL_CHANNEL = "tablee_news"
LOOPBACK = "127.0.0.1"
# How long a new listener may go unnoticed.
NOTICE_SECONDS = 0.25


@dataclass(frozen=True)
class Wait:
    topics: tuple[str, ...]
    seconds: float


def publish(topic: str) -> None:
    """It goes out when the current transaction commits, and not at all if that rolls back."""
    connection = connections[DEFAULT_DB_ALIAS]
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_notify(%s, %s)", [POSTGRESQL_CHANNEL, topic])
    else:
        connection.on_commit(partial(_tell_workers, topic))


def wait_for(request: HttpRequest, topics: Iterable[str], *, at_most: float = LONGEST_WAIT) -> None:
    """For a view that is about to answer « nothing new ».

    If the request has `?wait=SECONDS`, `tablee serve` keeps that answer back, and runs the view again on news of a
    topic or when the time is up. Any other server answers at once, which leaves plain polling.
    """
    if (seconds := min(seconds_asked(request.GET.get("wait", "")) or 0, at_most)) > 0:
        request.META[WAIT] = Wait(tuple(topics), seconds)


def alike_for_all(request: HttpRequest) -> None:
    """The answer, and what it waits for, depend on the address alone: other requests for it may be given the same."""
    request.META[ALIKE] = True


def seconds_asked(typed: str) -> float | None:
    """None if it is not a number of seconds."""
    try:
        seconds = float(typed or 0)
    except ValueError:
        return None
    return min(seconds, LONGEST_WAIT) if seconds >= 0 else None


def listeners_folder() -> Path:
    """With SQLite, each worker that has requests waiting puts a file here, named after its UDP port on loopback."""
    return Path(settings.DATA_DIR, "news")


def _tell_workers(topic: str) -> None:
    for port in _ports(settings.DATA_DIR, time.monotonic() // NOTICE_SECONDS):
        with suppress(OSError):
            _sender().sendto(topic.encode(), (LOOPBACK, port))


@lru_cache(maxsize=1)
def _ports(_site: Path, _moment: float) -> list[int]:
    return [int(file.name) for file in listeners_folder().glob("[0-9]*") if file.name.isdecimal()]


@cache
def _sender() -> socket.socket:
    sender = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
    sender.setblocking(False)
    return sender
