"""Reading a photo of a community, for the page, the API and the command.

The reader is imported where it is called, so that a process that reads no photo never loads NumPy.
"""

import io
import math
import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _
from PIL import Image

from cards.decks.pictures.photos import clean_photo, pixel_count
from cards.toolkit.jobs.manners import without_apps
from cards.toolkit.refusals import Refusal
from cards.toolkit.slow_work import allowing, run_apart
from scoring.photo.lessons import LANDS, WHOLE_TILES
from scoring.rules import masks
from scoring.rules.grid import row_and_column

LONGEST_SIDE = 1000
SHORTEST_SIDE = 40
JOB_SECONDS = 30
QUEUE_SECONDS = 60
_EXAMPLE = re.compile(r"([1-8])\s*,\s*([1-8])\s*=\s*(\S)")

Corners = list[tuple[float, float]]


@dataclass(frozen=True)
class Snapshot:
    """`size` and `corners` are in the pixels of the photo as it was sent, once upright. The JPEGs hold only pixels."""

    size: tuple[int, int]
    corners: Corners
    looks: list[str]
    flaws: list[str]
    whole: bytes
    straight: bytes


def snapshot_of(content: bytes, corners: Corners | None = None, *, as_shares: bool = False) -> Snapshot:
    """A job. `as_shares` says that the corners go from 0 to 1 across the photo."""
    with allowing(seconds=JOB_SECONDS, patience=QUEUE_SECONDS):
        return run_apart(_snapshot_of, content, corners, as_shares)


@without_apps
def _snapshot_of(content: bytes, corners: Corners | None, as_shares: bool) -> Snapshot:
    from scoring.photo import reader

    photo = clean_photo(content, longest_side=LONGEST_SIDE)
    image = Image.open(io.BytesIO(photo.content))
    if min(image.size) < SHORTEST_SIDE:
        raise Refusal(_("Cette image est trop petite ou trop étroite pour y lire 8 × 8 cases."), code="too_small")
    scale = math.sqrt(pixel_count(content) / (photo.width * photo.height))
    size = (round(photo.width * scale), round(photo.height * scale))
    across, down = image.size if as_shares else (1 / scale, 1 / scale)
    given = [(x * across, y * down) for x, y in corners or ()]
    if given and not reader.can_be_corners(given, image.size):
        reason = _(
            "Les quatre coins doivent entourer la communauté, sur la photo, dans le sens des aiguilles d’une montre."
        )
        raise Refusal(reason, code="bad_corners")
    sight = reader.look_at(image, given)
    straight = io.BytesIO()
    sight.straight.save(straight, "JPEG", quality=80)
    found = [(x * scale, y * scale) for x, y in sight.corners]
    return Snapshot(size, found, sight.looks, sight.flaws, photo.content, straight.getvalue())


def report_on(content: bytes, corners: str = "", examples: Iterable[str] = ()) -> dict[str, Any]:
    """What the command prints and the API answers."""
    from scoring.photo.terrains import propose

    given = read_examples(examples)
    snapshot = snapshot_of(content, read_corners(corners))
    proposal = propose(snapshot.looks, given)
    flaws = [*snapshot.flaws, *([] if set(given.values()) & set(LANDS) else ["no_example"])]
    is_lost = {"unreadable", "no_corners"} & set(flaws)
    unsure = [cell for cell in range(masks.CELL_COUNT) if cell in proposal.rivals or (is_lost and cell not in given)]
    return {
        "grid": proposal.grid(),
        "corners": [[round(x), round(y)] for x, y in snapshot.corners],
        "unsure": [list(row_and_column(cell)) for cell in unsure],
        "warnings": [{"code": flaw, "message": flaw_messages()[flaw]} for flaw in flaws],
    }


def flaw_messages() -> dict[str, str]:
    return {
        "unreadable": _("Cette photo est illisible : trop sombre, ou d’une seule couleur."),
        "no_corners": _("Les coins de la communauté n’ont pas été trouvés."),
        "blurred": _("Cette photo est floue."),
        "no_example": _("Sans exemple, les terrains sont devinés d’après leurs couleurs habituelles."),
    }


def read_corners(text: str) -> Corners | None:
    if not text.strip():
        return None
    try:
        numbers = [float(word) for word in re.split(r"[,;\s]+", text.strip(), maxsplit=8)]
    except ValueError:
        numbers = []
    if len(numbers) != 8 or not all(map(math.isfinite, numbers)):
        reason = _("Les coins s’écrivent en huit nombres, X,Y,X,Y,X,Y,X,Y, en partant du haut à gauche.")
        raise Refusal(reason, code="bad_corners")
    return list(zip(numbers[::2], numbers[1::2], strict=True))


def read_examples(texts: Iterable[str]) -> dict[int, str]:
    examples: dict[int, str] = {}
    for text in texts:
        found = _EXAMPLE.fullmatch(text.strip().upper())
        if not found or found[3] not in LANDS + WHOLE_TILES:
            reason = _(
                "« %(text)s » : un exemple s’écrit comme 2,5=F. Ligne et colonne vont de 1 à 8 ; "
                "la lettre est F, D, A, H, E, S ou un point."
            )
            raise Refusal(reason % {"text": text[:40]}, code="bad_example")
        cell, letter = masks.SIZE * (int(found[1]) - 1) + int(found[2]) - 1, found[3]
        tile = next(tile for tile in masks.TILES if tile >> cell & 1)
        for other, known in examples.items():
            if known != letter and (other == cell or (tile >> other & 1 and {known, letter} & set(WHOLE_TILES))):
                reason = _(
                    "« %(text)s » contredit « %(other)s » : une case a un seul terrain, "
                    "et une source occupe toute sa tuile."
                )
                raise Refusal(
                    reason % {"text": found[0], "other": "{},{}={}".format(*row_and_column(other), known)},
                    code="bad_example",
                )
        examples[cell] = letter
    return examples
