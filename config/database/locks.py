"""Keeps apart the processes that share a site: by files in its folder and, across machines, by PostgreSQL."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.db import DEFAULT_DB_ALIAS, connection, connections
from filelock import FileLock, Timeout

PREPARING, SERVING = 0x7AB1EE01, 0x7AB1EE02


@contextmanager
def preparing() -> Iterator[None]:
    """Held to migrate or to restore."""
    with FileLock(Path(settings.DATA_DIR) / "preparing.lock"), _advisory("pg_advisory_lock", PREPARING):
        yield


@contextmanager
def serving(name: str) -> Iterator[Callable[[], None]]:
    """Yields a chore that takes the lock again, since PostgreSQL forgets it when it restarts."""
    with (
        FileLock(Path(settings.DATA_DIR) / f"serving-{name}.lock"),
        _advisory("pg_advisory_lock_shared", SERVING) as hold,
    ):
        yield hold


def is_served() -> bool:
    for path in Path(settings.DATA_DIR).glob("serving-*.lock"):
        try:
            with FileLock(path, blocking=False):
                pass
        except Timeout:
            return True
    if connection.vendor != "postgresql":
        return False
    with connection.cursor() as cursor:
        cursor.execute("SELECT NOT pg_try_advisory_xact_lock(%s)", [SERVING])
        return bool(cursor.fetchone()[0])


@contextmanager
def _advisory(function: str, number: int) -> Iterator[Callable[[], None]]:
    """On a connection of its own, whose end releases it."""
    holder = connections.create_connection(DEFAULT_DB_ALIAS)
    holder.inc_thread_sharing()

    def hold_lock() -> None:
        if holder.vendor != "postgresql" or (holder.connection and holder.is_usable()):
            return
        holder.close()
        with holder.cursor() as cursor:
            cursor.execute(f"SELECT {function}(%s)", [number])

    try:
        hold_lock()
        yield hold_lock
    finally:
        holder.close()
