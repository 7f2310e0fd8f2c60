"""The straightened photo of a community, kept with its column when its author asks."""

import base64
import binascii

from django.utils.translation import gettext as _

from cards.decks.pictures.photos import clean_photo
from cards.toolkit.refusals import Refusal
from cards.toolkit.slow_work import run_apart
from scoring.models import Entry, EntryPhoto, Sheet

LONGEST_SIDE = 640
FORGET = "forget"


def cleaned(posted: str) -> bytes | None:
    """From the editor's field: a data URL, `FORGET` (no bytes), or nothing (None). A job."""
    if posted in ("", FORGET):
        return b"" if posted else None
    try:
        content = base64.b64decode(posted.rpartition(",")[2])
    except (binascii.Error, ValueError) as error:
        raise Refusal(_("La photo à garder est abîmée. Reprenez-la, ou ne la gardez pas.")) from error
    return run_apart(clean_photo, content, longest_side=LONGEST_SIDE).content


def keep(*, entry: Entry, jpeg: bytes | None) -> None:
    if jpeg:
        EntryPhoto.objects.update_or_create(entry=entry, defaults={"jpeg": jpeg})
    elif jpeg is not None:
        EntryPhoto.objects.filter(entry=entry).delete()


def photo_of(*, sheet: Sheet, entry_id: int) -> bytes | None:
    photo = EntryPhoto.objects.filter(entry__sheet=sheet, entry=entry_id).first()
    return bytes(photo.jpeg) if photo else None


def entries_with_photo(sheet: Sheet) -> set[int]:
    return set(EntryPhoto.objects.filter(entry__sheet=sheet).values_list("entry", flat=True))
