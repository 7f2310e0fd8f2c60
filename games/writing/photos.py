"""Photos of sheets written by hand. Only a view serves them."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models.signals import pre_delete
from django.http import Http404, HttpResponse
from django.utils import translation
from django.utils.translation import gettext as _

from cards.decks.faces import Face
from cards.toolkit.files import write_whole
from games.models import Seat
from games.writing.models import Text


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


def caption(text: Text) -> str:
    """Stands, in a book, for the words of a sheet that was photographed and never typed."""
    return _("(Écrit à la main.)") if text.photo else ""


def without_own_photo(face: Face) -> Face:
    """A subject once its host's photo is erased. A card of a deck stays as it is."""
    if face.uid or not face.picture:
        return face
    with translation.override(face.language):
        text = face.text or _("La photo de ce sujet a été effacée.")
    return replace(face, kind="defi", text=text, picture="", description="")


def photo_response(name: str) -> HttpResponse:
    if not (content := read_photo(name)):
        raise Http404
    return HttpResponse(content, "image/jpeg")


def connect() -> None:
    pre_delete.connect(_follow_text, sender=Text)


def erase_name(seat: Seat) -> None:
    """A sheet bears its author's hand, and often their name."""
    photographed = Text.objects.filter(seat=seat).exclude(photo="")
    for text in photographed:
        _follow_text(text)
    photographed.filter(body="").update(hidden=True)
    photographed.update(photo="")


def _follow_text(instance: Text, **signal: Any) -> None:
    if name := instance.photo:
        transaction.on_commit(lambda: photo_path(name).unlink(missing_ok=True))
