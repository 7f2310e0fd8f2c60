"""An entry's files: the photo of its sheet, and the picture that previews its link. Only a view serves them."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.db import transaction

from cards.toolkit.files import write_whole
from games.livre_dor.models import Entry


def photo_path(name: str) -> Path:
    return Path(settings.MEDIA_ROOT) / "livre_dor" / name


def read_photo(name: str) -> bytes:
    path = photo_path(name)
    return path.read_bytes() if path.is_file() else b""


def store_photo(jpeg: bytes) -> str:
    name = f"{secrets.token_hex(16)}.jpg"
    write_whole(photo_path(name), jpeg)
    return name


@contextmanager
def new_photo(jpeg: bytes) -> Iterator[str]:
    """Writes it ahead of the transaction that will name it, and removes it if that fails."""
    name = store_photo(jpeg) if jpeg else ""
    try:
        yield name
    except Exception:
        if name:
            photo_path(name).unlink(missing_ok=True)
        raise


def preview_path(entry: Entry) -> Path:
    return _previews() / f"{entry.key}-{entry.fingerprint}.png"


def discard(entry: Entry, *, photo: bool) -> None:
    """Remove the previews, and maybe the photo, once the transaction has succeeded."""
    key, photos = entry.key, [photo_path(entry.photo)] if photo and entry.photo else []

    def remove() -> None:
        for path in [*_previews().glob(f"*{key}-*"), *photos]:
            path.unlink(missing_ok=True)

    transaction.on_commit(remove)


def _previews() -> Path:
    return Path(settings.DATA_DIR) / "cache" / "previews"
