import sys
from pathlib import Path

from django.utils.translation import gettext as _

from cards.toolkit.refusals import Refusal


def read_input(name: str, limit: int) -> bytes:
    """A file, or standard input for `-`: at most one byte past the limit, for its reader to refuse."""
    if name == "-":
        return sys.stdin.buffer.read(limit + 1)
    try:
        with Path(name).open("rb") as file:
            return file.read(limit + 1)
    except OSError as error:
        raise Refusal(_("Impossible de lire « %(name)s » : %(why)s") % {"name": name, "why": error.strerror}) from error
