"""Pictures on disk, each under the hash of its content."""

import hashlib
import os
import re
from pathlib import Path

from django.conf import settings

from cards.models import Picture

MEDIA_TYPES = {"svg": "image/svg+xml", "jpg": "image/jpeg", "png": "image/png", "webp": "image/webp"}
NAME = re.compile(rf"[0-9a-f]{{64}}\.(?:{'|'.join(MEDIA_TYPES)})")


def picture_path(name: str) -> Path:
    return Path(settings.MEDIA_ROOT) / "pictures" / name


def store_picture(content: bytes, extension: str) -> Picture:
    """Keep bytes that are already known to be a safe picture."""
    picture = Picture(digest=hashlib.sha256(content).hexdigest(), extension=extension)
    path = picture_path(picture.name)
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        draft = path.with_suffix(f".{os.urandom(4).hex()}.part")
        draft.write_bytes(content)
        draft.replace(path)
    Picture.objects.bulk_create([picture], ignore_conflicts=True)
    return picture
