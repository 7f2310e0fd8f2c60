import logging
import threading
import time
import traceback
from collections.abc import Hashable
from dataclasses import dataclass

from config.database.failures import is_database_away

HOUR = 3600
MOST_OF_A_KIND = 5


class RouteInsteadOfPath(logging.Filter):
    """A path may hold a seat's key or a table's code, so the log names its pattern: `t/<str:code>/`."""

    def filter(self, record: logging.LogRecord) -> bool:
        request = getattr(record, "request", None)
        if path := getattr(request, "path", ""):
            route = getattr(request, "resolver_match", None)
            shown = f"/{route.route}" if route else "(no route)"
            written = (path, path.encode("unicode_escape").decode("ascii"))
            if isinstance(record.args, tuple):
                record.args = tuple(shown if argument in written else argument for argument in record.args)
        return True


@dataclass
class Run:
    since: float
    count: int = 0


class FewOfAKind(logging.Filter):
    """Neither a visitor nor an outage may fill the disk: a process writes each kind of line a few times an hour."""

    def __init__(self) -> None:
        super().__init__()
        self.runs: dict[Hashable, Run] = {}
        self.lock = threading.Lock()

    def filter(self, record: logging.LogRecord) -> bool:
        if record.name.startswith("django.security."):
            # The visitor's mistake, which the answer explains.
            return False
        error = record.exc_info[1] if record.exc_info else None
        if error and is_database_away(error):
            cause = str(error).partition("\n")[0]
            record.msg, record.args, record.exc_info = "The database does not answer: %s", (cause,), None
            record.exc_text = None
            return self.is_worth_writing("database", record)
        # Never the message, which a visitor may vary.
        frames = list(traceback.walk_tb(error.__traceback__)) if error else []
        origin = frozenset((frame.f_code.co_filename, line) for frame, line in frames)
        return self.is_worth_writing((record.pathname, record.lineno, type(error).__name__, origin), record)

    def is_worth_writing(self, kind: Hashable, record: logging.LogRecord) -> bool:
        now, left_out = time.monotonic(), 0
        with self.lock:
            run = self.runs.setdefault(kind, Run(now))
            if now - run.since > HOUR:
                left_out, run.since, run.count = run.count - MOST_OF_A_KIND, now, 0
            count = run.count = run.count + 1
        if left_out > 0:
            record.msg = f"{record.msg} [{left_out} more like this were left out]"
        elif count == MOST_OF_A_KIND:
            record.msg = f"{record.msg} [more like this are left out for up to an hour]"
        return count <= MOST_OF_A_KIND
