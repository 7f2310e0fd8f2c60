import gc
import multiprocessing
import os
import signal
import socket
import sys
import threading
import time
from collections.abc import Callable
from contextlib import ExitStack
from typing import Any

from django.db import connections
from django.urls import get_resolver
from granian.constants import HTTPModes, Interfaces, RuntimeModes
from granian.log import LogLevels
from granian.server.mp import MPServer

from cards.toolkit import chores
from config.database import locks
from config.serving import memory
from config.site import environment

# Each open page keeps a connection or two.
MOST_CONNECTIONS = 8192
MOST_DEATHS_A_MINUTE = 12


def usual_workers() -> int:
    """Two cores are best left to one: a table's pages then share all that it reads and draws, and a job has a core."""
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    return 1 if cores <= 2 else 2


class Server(MPServer):
    """The workers answer requests; this process watches over them and does the chores."""

    def __init__(self, address: str, port: int, workers: int) -> None:
        super().__init__(
            "config.serving.worker:start",
            factory=True,
            address=address,
            port=port,
            interface=Interfaces.ASGI,
            http=HTTPModes.http1,
            runtime_mode=RuntimeModes.mt,
            workers=workers,
            backpressure=MOST_CONNECTIONS,
            respawn_failed_workers=True,
            workers_kill_timeout=5,
            websockets=False,
            log_level=LogLevels.error,
        )
        self.held = ExitStack()
        self.deaths: list[float] = []
        self.once_started: Callable[[], None] | None = None

    def startup(self, *loaders: Any, **named: Any) -> None:
        environment.allow_open_files(2 * MOST_CONNECTIONS)
        # Forked workers share what is loaded by now. No thread and no database connection may exist yet.
        get_resolver().reverse_dict  # noqa: B018
        connections.close_all()
        memory.tighten()
        gc.freeze()
        multiprocessing.set_start_method("fork" if sys.platform == "linux" else "spawn", force=True)
        # Workers are born deaf to Ctrl-C: one that heard it while loading would print a traceback.
        self.on_startup(lambda: signal.signal(signal.SIGINT, signal.SIG_IGN))
        super().startup(*loaders, **named)  # type: ignore[no-untyped-call]
        signal.signal(signal.SIGINT, self.signal_handler_interrupt)
        # From here on there are threads, so a worker that dies is replaced by a fresh process.
        multiprocessing.set_start_method("spawn", force=True)
        chores.every(1, self.held.enter_context(locks.serving(f"{socket.gethostname()}-{self.bind_port}")))
        chores.start()
        if self.once_started:
            threading.Thread(target=self.once_started, daemon=True).start()

    def _respawn_workers(self, workers: Any, spawn_target: Any, target_loader: Any, delay: float = 0) -> None:
        """Granian stops the site when a worker dies twice in a row. Only one that can never start deserves that."""
        super()._respawn_workers(workers, spawn_target, target_loader, delay)
        now = time.monotonic()
        self.deaths = [*(death for death in self.deaths if now - death < 60), now]
        if len(self.deaths) < MOST_DEATHS_A_MINUTE:
            self.respawned_wrks.clear()
