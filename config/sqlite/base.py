"""Django's SQLite backend, with writers queued on a file lock.

SQLite's own writers wait by sleeping ever longer, so under load an unlucky move waits for seconds.
The kernel wakes a lock's next holder at once. Where there is no `flock`, SQLite's waiting remains.
"""

import sys
from pathlib import Path
from typing import BinaryIO

from django.db.backends.sqlite3 import base

if sys.platform != "win32":
    import fcntl


class DatabaseWrapper(base.DatabaseWrapper):
    _queue: BinaryIO | None = None

    def _start_transaction_under_autocommit(self) -> None:
        if sys.platform != "win32" and not self.is_in_memory_db():
            self._queue = self._queue or Path(f"{self.settings_dict['NAME']}-queue").open("ab")  # noqa: SIM115
            fcntl.flock(self._queue, fcntl.LOCK_EX)
        try:
            super()._start_transaction_under_autocommit()  # type: ignore[misc]
        except BaseException:
            self._leave_queue()
            raise

    def _commit(self) -> None:
        try:
            super()._commit()  # type: ignore[misc]
        finally:
            self._leave_queue()

    def _rollback(self) -> None:
        try:
            super()._rollback()  # type: ignore[misc]
        finally:
            self._leave_queue()

    def _close(self) -> None:
        try:
            super()._close()  # type: ignore[misc]
        finally:
            if self._queue:
                self._queue.close()
                self._queue = None

    def _leave_queue(self) -> None:
        if sys.platform != "win32" and self._queue:
            fcntl.flock(self._queue, fcntl.LOCK_UN)
