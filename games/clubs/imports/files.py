"""A file is known by what it holds, not by its name."""

import re
from collections.abc import Sequence

from django.utils.translation import gettext as _

from cards.toolkit.refusals import Refusal
from cards.toolkit.spreadsheets.decoding import decode_text
from cards.toolkit.spreadsheets.delimited import without_fence
from cards.toolkit.spreadsheets.limits import MEGABYTE, too_heavy
from games.clubs.imports.bgstats import read_bgstats
from games.clubs.imports.boardgamegeek import read_boardgamegeek
from games.clubs.imports.choices import Choices
from games.clubs.imports.history import History
from games.clubs.imports.tables.reading import read_tables
from games.clubs.models import Source

MOST_BYTES = 30 * MEGABYTE
MOST_FILES = 500
MOST_NEW_TITLES = 5000
File = tuple[str, bytes]


def read_files(files: Sequence[File], choices: Choices) -> History:
    """The history may have faults and questions. What no choice can mend is refused."""
    check_size([len(content) for _name, content in files])
    source, *others = {_source_of(content) for _name, content in files}
    if others:
        raise Refusal(_("Ces fichiers ne sont pas de la même sorte. Importez-les séparément."), code="unreadable")
    if source == Source.TABLE:
        history = read_tables(files, choices)
    elif source == Source.BGG:
        history = read_boardgamegeek([decode_text(content) for _name, content in files], choices)
    else:
        history = read_bgstats(*(without_fence(decode_text(content)) for _name, content in files))
        history.choices = choices
    if not history.plays and not history.skipped and history.is_settled:
        history.notes.append(_("Ce fichier ne contient aucune partie."))
    if len({play.title for play in history.plays}) > MOST_NEW_TITLES:
        raise Refusal(_("Ce fichier dépasse la limite de %(limit)d jeux.") % {"limit": MOST_NEW_TITLES}, code="too_big")
    return history


def check_size(sizes: Sequence[int]) -> None:
    if sum(sizes) > MOST_BYTES:
        raise too_heavy(MOST_BYTES)
    if len(sizes) > MOST_FILES:
        raise Refusal(_("Importez %(limit)d fichiers au plus à la fois.") % {"limit": MOST_FILES}, code="too_big")


def _source_of(content: bytes) -> str:
    start = content[:4000].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")
    is_json = start.startswith((b"{", b"[")) and not start.startswith(b"{\\rtf")
    if is_json or (not start.startswith(b"PK") and b'"playerScores"' in content):
        return Source.BGSTATS
    is_xml = re.match(rb"<[?!a-z]+[\s>-]", start) or (not start.startswith(b"PK") and re.search(rb"<plays[\s>]", start))
    return Source.BGG if is_xml else Source.TABLE
