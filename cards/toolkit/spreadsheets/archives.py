"""Opens a zip without trusting its list of files, which `zipfile` loads whole at a kilobyte an entry."""

import zipfile
from typing import IO, Any, cast

from django.utils.translation import gettext as _

from cards.toolkit.refusals import Refusal
from cards.toolkit.spreadsheets.limits import MEGABYTE

MOST_LIST_BYTES = 4 * MEGABYTE


class _Rationed:
    def __init__(self, file: IO[bytes], most_bytes: int) -> None:
        self.file, self.most_bytes = file, most_bytes

    def __getattr__(self, name: str) -> Any:
        return getattr(self.file, name)

    def read(self, size: int = -1) -> bytes:
        if size > self.most_bytes:
            raise Refusal(_("Ce zip contient trop de fichiers. Coupez-le en plusieurs."), code="too_big")
        return self.file.read(size)


def open_zip(file: IO[bytes], most_list_bytes: int = MOST_LIST_BYTES) -> zipfile.ZipFile:
    """The caller closes the file."""
    archive = zipfile.ZipFile(cast(IO[bytes], _Rationed(file, most_list_bytes)))
    archive.fp = file
    return archive
