"""From an import's files to its batch, with each picture cleaned into a folder."""

import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from django.utils.translation import gettext as _

from cards.decks.exchange.batch import Batch, Entry
from cards.decks.exchange.bundle import Bundle, Source, open_bundle, pictures_near
from cards.decks.exchange.documents import read_document
from cards.decks.picture_store import name_for
from cards.decks.pictures.photos import MOST_PHOTO_BYTES, pixel_count
from cards.decks.pictures.uploads import safe_picture
from cards.decks.typed_cards import LONGEST
from cards.models import Kind
from cards.toolkit.refusals import Refusal
from cards.toolkit.spreadsheets.limits import MOST_BYTES

MOST_TOTAL_PIXELS = 3_000_000_000
CAMERA_NAME = re.compile(r"(?i)(img|dsc[nf]?|pxl|p|image|photo|whatsapp image)?[\d\W_]*(at[\d\W]+)?|[0-9a-f-]{32,}")


def gather(kind: str, files: Sequence[tuple[str, Path]], folder: Path, beside: Path | None = None) -> Batch:
    """A table's pictures come with it or, for the command, may lie under the folder `beside`."""
    with open_bundle(files) as bundle:
        if bundle.table:
            batch = read_document(kind, bundle.table.read(MOST_BYTES), bundle.table.suffix)
            wanted = _named_pictures(batch, bundle, beside) if kind == Kind.IMAGE else []
        elif kind == Kind.IMAGE:
            wanted = [(Entry(each.name, {}, {"title": _title(each)}), each) for each in bundle.pictures]
            batch = Batch([entry for entry, _source in wanted])
        else:
            raise Refusal(_("Il n’y a aucun tableau ici (CSV, XLSX ou JSON). Les photos vont dans un paquet IMAGE."))
        _stage(wanted, folder)
        used = {source for _entry, source in wanted}
        if unused := bundle.ignored + [source.name for source in bundle.pictures if source not in used]:
            names = ", ".join(unused[:8]) + ("…" if unused[8:] else "")
            batch.notes.append(_("Fichiers laissés de côté : %(names)s") % {"names": names})
        return batch


def _title(source: Source) -> str:
    stem = source.path.stem
    return "" if CAMERA_NAME.fullmatch(stem[:80]) else " ".join(stem.replace("_", " ").split())[: LONGEST["title"]]


def _named_pictures(batch: Batch, bundle: Bundle, beside: Path | None) -> list[tuple[Entry, Source]]:
    names = [entry.typed.get("picture", "") for entry in batch.entries]
    near = pictures_near(beside, names) if beside else Bundle(None, [], [])
    wanted = []
    for entry, name in zip(batch.entries, names, strict=True):
        found = bundle.pictures_called(name) or near.pictures_called(name) if name else []
        if len(found) > 1:
            rivals = ", ".join(source.name for source in found[:3])
            entry.fault = _("Plusieurs images répondent à ce nom : %(names)s.") % {"names": rivals}
        elif found:
            wanted.append((entry, found[0]))
    return wanted


def _stage(wanted: list[tuple[Entry, Source]], folder: Path) -> None:
    _check_total_pixels({source for _entry, source in wanted})
    names: dict[Source, str] = {}
    for entry, source in wanted:
        try:
            if source not in names:
                content, extension = safe_picture(source.read(MOST_PHOTO_BYTES))
                names[source] = name_for(content, extension)
                (folder / names[source]).write_bytes(content)
            entry.typed["picture"], entry.staged = names[source], True
        except Refusal as refusal:
            entry.fault = str(refusal) if entry.place == source.name else f"{source.name} — {refusal}"


def _check_total_pixels(sources: set[Source]) -> None:
    total = 0
    for source in sources:
        with suppress(Refusal):
            total += pixel_count(source.read(MOST_PHOTO_BYTES))
        if total > MOST_TOTAL_PIXELS:
            reason = _("Ces images dépassent ensemble %(limit)d millions de pixels. Importez-les en plusieurs fois.")
            raise Refusal(reason % {"limit": MOST_TOTAL_PIXELS // 1_000_000}, code="too_big")
