"""Pictures on disk, each under the hash of its content."""

import hashlib
import re
import time
from pathlib import Path

from django.conf import settings
from django.db import transaction

from cards.models import Picture
from cards.toolkit.files import write_whole

MEDIA_TYPES = {"svg": "image/svg+xml", "jpg": "image/jpeg", "png": "image/png", "webp": "image/webp"}
NAME = re.compile(rf"[0-9a-f]{{64}}\.(?:{'|'.join(MEDIA_TYPES)})")
UNUSED_FOR_SECONDS = 24 * 3600


def picture_path(name: str) -> Path:
    return Path(settings.MEDIA_ROOT) / "pictures" / name


def picture_named(name: str) -> Picture:
    digest, extension = name.split(".")
    return Picture(digest=digest, extension=extension)


def name_for(content: bytes, extension: str) -> str:
    return f"{hashlib.sha256(content).hexdigest()}.{extension}"


def write_picture(content: bytes, extension: str) -> Picture:
    """Keep bytes that are already known to be a safe picture. The caller saves the row."""
    path = picture_path(name_for(content, extension))
    if path.exists() and path.stat().st_size == len(content):
        path.touch()
    else:
        write_whole(path, content)
    return picture_named(path.name)


def store_picture(content: bytes, extension: str) -> Picture:
    picture = write_picture(content, extension)
    Picture.objects.bulk_create([picture], ignore_conflicts=True)
    return picture


def sweep_unused_pictures() -> None:
    """Erase the pictures that no card, past version, proposal or game holds. A recent one may be in a form."""
    unused = Picture.objects.filter(in_a_game=False, cards=None, proposals=None, changes=None)
    for picture in unused.all():
        path = picture_path(picture.name)
        if not path.exists() or path.stat().st_mtime < time.time() - UNUSED_FOR_SECONDS:
            with transaction.atomic():
                if unused.filter(pk=picture.pk).delete()[0]:
                    path.unlink(missing_ok=True)
