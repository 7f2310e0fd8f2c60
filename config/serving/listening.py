"""How a worker hears the news of `cards.toolkit.news`: from PostgreSQL, or by datagram from its own machine."""

import asyncio
import logging
import socket
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.db import DEFAULT_DB_ALIAS, connections

from cards.toolkit.news import LOOPBACK, NOTICE_SECONDS, POSTGRESQL_CHANNEL, listeners_folder

logger = logging.getLogger(__name__)
# None stands for "anything may have changed": news was not being heard until now.
Hear = Callable[[str | None], None]
RETRY_SECONDS, SILENCE_SECONDS = 1, 30


async def listen(hear: Hear) -> None:
    loop = asyncio.get_running_loop()
    if not settings.USES_SQLITE:
        threading.Thread(target=_follow_postgresql, args=(loop, hear), name="news", daemon=True).start()
        return
    transport, _inbox = await loop.create_datagram_endpoint(lambda: _Inbox(hear), local_addr=(LOOPBACK, 0))
    await asyncio.to_thread(_sign_up, transport.get_extra_info("sockname")[1])
    await asyncio.sleep(NOTICE_SECONDS)
    hear(None)


class _Inbox(asyncio.DatagramProtocol):
    def __init__(self, hear: Hear) -> None:
        self.hear = hear

    def datagram_received(self, data: bytes, addr: Any) -> None:
        self.hear(data[:100].decode(errors="replace"))


def _sign_up(port: int) -> None:
    folder = listeners_folder()
    folder.mkdir(exist_ok=True)
    (folder / str(port)).touch()
    for other in folder.iterdir():
        # A port that can be bound is that of a worker that has gone.
        with suppress(OSError, ValueError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
            probe.bind((LOOPBACK, int(other.name)))
            other.unlink()


def _follow_postgresql(loop: asyncio.AbstractEventLoop, hear: Hear) -> None:
    while True:
        listener = connections.create_connection(DEFAULT_DB_ALIAS)
        try:
            with listener.cursor() as cursor, listener.wrap_database_errors:
                cursor.execute(f"LISTEN {POSTGRESQL_CHANNEL}")
                loop.call_soon_threadsafe(hear, None)
                while True:
                    for notice in listener.connection.notifies(timeout=SILENCE_SECONDS):
                        loop.call_soon_threadsafe(hear, notice.payload)
                    # A connection that was cut without a word is found out only by using it.
                    cursor.execute("SELECT 1")
        except Exception:
            logger.exception("News from the database was interrupted")
        finally:
            listener.close()
        time.sleep(RETRY_SECONDS)
