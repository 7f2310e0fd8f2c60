"""An import that waits for its preview to be confirmed: a folder with its batch and its cleaned pictures."""

import json
import secrets
from dataclasses import asdict
from datetime import timedelta
from pathlib import Path

from cards.decks.exchange.batch import Batch, Entry
from cards.toolkit import previews
from cards.toolkit.files import write_whole

STORE = previews.PreviewStore("deck-imports", timedelta(days=1))
discard, sweep_old_imports = previews.discard, STORE.sweep


def folder_of(*, deck_id: int, user_id: object, token: str) -> Path:
    return STORE.folder(deck_id, user_id, token)


def new_folder(*, deck_id: int, user_id: object) -> tuple[str, Path]:
    token = secrets.token_hex(12)
    folder = folder_of(deck_id=deck_id, user_id=user_id, token=token)
    folder.mkdir(parents=True)
    return token, folder


def save_batch(folder: Path, batch: Batch) -> None:
    write_whole(folder / "batch.json", json.dumps(asdict(batch)).encode(), sync=False)


def load_batch(folder: Path) -> Batch | None:
    try:
        stored = json.loads((folder / "batch.json").read_bytes())
    except OSError:
        return None
    return Batch([Entry(**entry) for entry in stored["entries"]], stored["notes"])
