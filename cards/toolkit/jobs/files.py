"""What workers know of each other's jobs, they read in a folder. A file that nobody touches is a dead worker's."""

import shutil
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from django.conf import settings

DEAD_AFTER_SECONDS = 6
KEPT_SECONDS = 300


def jobs_folder(name: str) -> Path:
    folder = Path(settings.DATA_DIR) / "jobs" / name
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def is_fresh(path: Path, seconds: float = DEAD_AFTER_SECONDS) -> bool:
    try:
        # A clock that is set back must not keep a file fresh for hours.
        return abs(time.time() - path.stat().st_mtime) < seconds
    except OSError:
        return False


@contextmanager
def kept_fresh(path: Path) -> Iterator[None]:
    """Touches a file or a folder every second."""
    ended = threading.Event()

    def touch() -> None:
        while not ended.wait(1):
            with suppress(OSError):
                path.touch()

    path.touch()
    toucher = threading.Thread(target=touch, daemon=True)
    toucher.start()
    try:
        yield
    finally:
        ended.set()
        toucher.join()


def sweep_job_files() -> None:
    """Erases the downloads that have waited long enough, and the drafts that a killed worker left."""
    for folder in Path(settings.DATA_DIR).glob("jobs/*/*/"):
        if not is_fresh(folder, KEPT_SECONDS):
            shutil.rmtree(folder, ignore_errors=True)
