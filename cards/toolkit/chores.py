"""Recurring work. `tablee serve` runs each chore on a thread of its own, in the process that serves no request.

Several servers may share a database, so a chore must claim what it handles.
"""

import logging
import threading
import time
from collections.abc import Callable

from django.db import close_old_connections

Chore = Callable[[], object]
logger = logging.getLogger(__name__)
_chores: dict[Chore, float] = {}


def every(seconds: float, chore: Chore) -> None:
    _chores[chore] = seconds


def start() -> None:
    for chore, seconds in _chores.items():
        threading.Thread(target=_repeat, args=(chore, seconds), name=chore.__name__, daemon=True).start()


def _repeat(chore: Chore, seconds: float) -> None:
    while True:
        try:
            close_old_connections()
            chore()
        except Exception:
            logger.exception("The chore %s failed", chore.__name__)
        time.sleep(seconds)
