"""An import that waits for its preview to be confirmed: a folder with its batch and its cleaned pictures."""

import json
import secrets
import shutil
import time
from dataclasses import asdict
from pathlib import Path

from django.conf import settings

from cards.decks.exchange.batch import Batch, Entry

KEPT_FOR_SECONDS = 24 * 3600


def _root() -> Path:
    return Path(settings.DATA_DIR) / "deck-imports"


def folder_of(*, deck_id: int, user_id: object, token: str) -> Path:
    """The name holds the deck and the user, so that a token opens nothing for anyone else."""
    return _root() / f"{deck_id}-{user_id}-{token}"


def new_folder(*, deck_id: int, user_id: object) -> tuple[str, Path]:
    token = secrets.token_hex(12)
    folder = folder_of(deck_id=deck_id, user_id=user_id, token=token)
    folder.mkdir(parents=True)
    return token, folder


def save_batch(folder: Path, batch: Batch) -> None:
    (folder / "batch.json").write_text(json.dumps(asdict(batch)))


def load_batch(folder: Path) -> Batch | None:
    try:
        stored = json.loads((folder / "batch.json").read_text())
    except OSError:
        return None
    return Batch([Entry(**entry) for entry in stored["entries"]], stored["notes"])


def discard(folder: Path) -> None:
    shutil.rmtree(folder, ignore_errors=True)


def sweep_old_imports() -> None:
    for folder in _root().glob("*"):
        if folder.stat().st_mtime < time.time() - KEPT_FOR_SECONDS:
            discard(folder)
