"""Django's SQLite backend, with writers queued on a file lock, and syncs that several commits can share.

SQLite's own writers wait by sleeping ever longer, so under load an unlucky move waits for seconds.
Where there is no `flock`, SQLite's waiting and its syncing remain.
"""

import os
import sqlite3
import sys
import time
from pathlib import Path
from typing import Any, BinaryIO

from django.db.backends.sqlite3 import base

if sys.platform != "win32":
    import fcntl

NORMAL = 1
SHORTEST_NAP, LONGEST_NAP = 0.0001, 0.005


class DatabaseWrapper(base.DatabaseWrapper):
    leaves_syncing = False
    """Set before connecting, by whoever promises to call `sync` before acknowledging a commit."""
    _owes_sync = False
    _queue: BinaryIO | None = None

    @property
    def changes(self) -> int:
        return int(self.connection.total_changes) if self.connection else 0

    def get_new_connection(self, conn_params: Any) -> Any:
        connection = super().get_new_connection(conn_params)
        if self.leaves_syncing and sys.platform != "win32":
            self._owes_sync = connection.execute("PRAGMA synchronous").fetchone()[0] > NORMAL
            connection.execute(f"PRAGMA synchronous = {NORMAL}")
        return connection

    def is_free_to_write(self) -> bool:
        if sys.platform != "win32" and self._queue:
            try:
                fcntl.flock(self._queue, fcntl.LOCK_SH | fcntl.LOCK_NB)
            except BlockingIOError:
                return False
            self._leave_queue()
        return True

    def sync(self) -> None:
        """Makes every commit so far durable, from any thread. Syncing the log is all that FULL adds to NORMAL."""
        if not self._owes_sync:
            return
        try:
            # SQLite keeps no lock on this file, so closing it releases none.
            log = os.open(f"{self.settings_dict['NAME']}-wal", os.O_RDWR)
        except FileNotFoundError:
            # The last connection has closed, and has synced the log into the database.
            return
        try:
            getattr(os, "fdatasync", os.fsync)(log)
        finally:
            os.close(log)

    def _start_transaction_under_autocommit(self) -> None:
        with self.wrap_database_errors:
            self._join_queue()
            try:
                self.connection.execute(f"BEGIN {self.settings_dict['OPTIONS'].get('transaction_mode', '')}")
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

    def _join_queue(self) -> None:
        if sys.platform == "win32" or self.is_in_memory_db():
            return None
        self._queue = self._queue or Path(f"{self.settings_dict['NAME']}-queue").open("ab")  # noqa: SIM115
        start = time.monotonic()
        while True:
            try:
                return fcntl.flock(self._queue, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                waited = time.monotonic() - start
            if waited > self.settings_dict["OPTIONS"]["timeout"]:
                busy = sqlite3.OperationalError("database is locked")
                busy.sqlite_errorcode = sqlite3.SQLITE_BUSY
                raise busy
            time.sleep(min(max(waited / 100, SHORTEST_NAP), LONGEST_NAP))

    def _leave_queue(self) -> None:
        if sys.platform != "win32" and self._queue:
            fcntl.flock(self._queue, fcntl.LOCK_UN)
