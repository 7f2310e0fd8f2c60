"""Uploads that wait for their preview to be confirmed. They are in the data folder, which every server shares."""

import shutil
import time
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path

from django.conf import settings


@dataclass(frozen=True)
class PreviewStore:
    name: str
    lifetime: timedelta

    def folder(self, *key: object) -> Path:
        """One upload's. Put its owner in the key, so that nobody else finds it."""
        return Path(settings.DATA_DIR, self.name, "-".join(map(str, key)))

    def sweep(self) -> None:
        for folder in Path(settings.DATA_DIR, self.name).glob("*"):
            with suppress(FileNotFoundError):  # another server was quicker
                if folder.stat().st_mtime < time.time() - self.lifetime.total_seconds():
                    discard(folder)


def discard(folder: Path) -> None:
    shutil.rmtree(folder, ignore_errors=True)
