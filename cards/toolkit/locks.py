"""A lock by name, between all the processes and servers of a site. It holds up no other write."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.utils.translation import gettext as _
from filelock import FileLock, Timeout

from cards.toolkit.refusals import Refusal

PATIENCE_SECONDS = 30
# Names share a fixed number of files, so that the folder does not grow.
LOCK_FILES = 256
POSTGRESQL_LOCKS = 0x7AB1EE03


@contextmanager
def named_lock(name: str) -> Iterator[None]:
    number = zlib.crc32(name.encode(errors="replace")) >> 1
    folder = Path(settings.DATA_DIR) / "locks"
    folder.mkdir(exist_ok=True)
    lock = FileLock(folder / f"{number % LOCK_FILES}.lock", timeout=PATIENCE_SECONDS)
    try:
        lock.acquire(poll_interval=0.01)
    except Timeout as error:
        reason = _("Un envoi précédent est encore en cours. Réessayez dans un instant.")
        raise Refusal(reason, code="busy", status=503) from error
    try:
        with _across_servers(number):
            yield
    finally:
        lock.release()


@contextmanager
def _across_servers(number: int) -> Iterator[None]:
    if connection.vendor != "postgresql":
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s, %s)", [POSTGRESQL_LOCKS, number])
    try:
        yield
    finally:
        if not connection.needs_rollback and connection.is_usable():
            with connection.cursor() as cursor:
                cursor.execute("SELECT pg_advisory_unlock(%s, %s)", [POSTGRESQL_LOCKS, number])
