"""An entry's files: the photo of its sheet, and the picture that previews its link. Only a view serves them."""

from pathlib import Path

from django.conf import settings
from django.db import transaction

from games.livre_dor.models import Entry
from games.writing.photos import new_photo, photo_path, read_photo, store_photo

__all__ = ["discard", "new_photo", "photo_path", "preview_path", "read_photo", "store_photo"]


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
