"""A deck or a board as the data that its Typst template lays out, and the PDFs kept from earlier requests."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from django.conf import settings
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from cards.boards.drawing import SQUARES, town_svg
from cards.boards.town import SquareKind, Town
from cards.boards.wording import SQUARE_NAMES
from cards.decks.constraint_wording import reminder
from cards.decks.editions import digest_of
from cards.decks.effect_wording import sentence_on_any
from cards.decks.effects import Effect
from cards.decks.faces import Face
from cards.decks.languages import page_language
from cards.decks.picture_store import picture_path
from cards.models import Kind, Level
from cards.starter.art.credit import CREDIT, LICENCE_URL, SOURCE_URL
from cards.toolkit.files import write_whole
from cards.toolkit.text import french_spacing
from cards.toolkit.typesetting import typeset

TEMPLATES = Path(__file__).parent / "typst"
KEPT_PDFS = 12
MOST_LINES = 16


@dataclass(frozen=True)
class Document:
    template: str
    data: dict[str, Any]
    pictures: tuple[str, ...] = ()
    drawings: dict[str, str] = field(default_factory=dict)


def deck_document(name: str, kind: str, faces: Sequence[Face], *towns: Town, backs: bool) -> Document:
    cards = [_card(face, towns) for face in faces]
    numbers: dict[str, list[int]] = {}
    for number, face in enumerate(faces, 1):
        if face.credit:
            credit = f"{CREDIT}\n{SOURCE_URL}\n{LICENCE_URL}" if face.credit == CREDIT else face.credit
            numbers.setdefault(credit, []).append(number)
    data = {
        "name": _breakable(name),
        "kind": kind,
        "kind_name": str(Kind(kind).label),
        "language": get_language(),
        "backs": backs,
        "cards": cards,
        "credits": [{"text": _breakable(credit), "cards": _ranges(found)} for credit, found in numbers.items()],
        "words": {
            "credits": _("Crédits"),
            "cards": _("Cartes"),
            "how": _("Imprimez en taille réelle, puis coupez en suivant les repères"),
            "see_credits": _("Crédits en dernière page"),
            "unofficial": _unofficial(),
        },
    }
    return Document("deck.typ", data, tuple(sorted({card["picture"] for card in cards} - {""})))


def board_document(name: str, town: Town) -> Document:
    legend = {
        SquareKind.IMAGE: _("Tout le monde écrit sur l’image et le nom de la rue."),
        SquareKind.DEFI: _("Tout le monde écrit ce que la carte demande."),
        SquareKind.SURPRISE: _("Tirez une carte et faites ce qu’elle dit."),
    }
    icon = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="-19 -19 38 38">{}</svg>'
    drawings = {f"{kind}.svg": icon.format(SQUARES[kind]) for kind in legend}
    data = {
        "name": _breakable(name),
        "language": get_language(),
        "width": max(town.width, 1),
        "height": max(town.height, 1),
        "legend": [(f"{kind}.svg", str(SQUARE_NAMES[kind]), meaning) for kind, meaning in legend.items()],
        "words": {
            "round": _(
                "Trois minutes pour écrire, puis on lit et on vote. Qui gagne le vote avance jusqu’à la prochaine "
                "case SURPRISE. Le premier pion au Bar l’emporte."
            ),
            "pawns": _("Pions à découper"),
            "poster": _("Les pages suivantes donnent ce plateau en grand."),
            "glue": _("Coupez la feuille suivante à ses repères du haut, et collez-la ici."),
            "unofficial": _unofficial(),
        },
    }
    return Document("board.typ", data, drawings=drawings | {"town.svg": town_svg(town, standalone=True)})


def pdf_of(document: Document, *, public: bool) -> bytes:
    """Anyone may ask for a public PDF, so the latest are kept under a hash of all that they are made from."""
    if not public:
        return _typeset(document)
    folder = Path(settings.DATA_DIR) / "prints"
    path = folder / f"{digest_of([vars(document), (TEMPLATES / document.template).read_text('utf-8')])}.pdf"
    with suppress(OSError):
        return path.read_bytes()
    pdf = _typeset(document)
    # A full disk, or another worker tidying up, costs only the copy.
    with suppress(OSError):
        write_whole(path, pdf, sync=False)
        for old in sorted(folder.iterdir(), key=lambda kept: kept.stat().st_mtime)[:-KEPT_PDFS]:
            old.unlink()
    return pdf


def _typeset(document: Document) -> bytes:
    attachments: dict[str, bytes | Path] = {name: picture_path(name) for name in document.pictures}
    attachments |= {name: drawing.encode() for name, drawing in document.drawings.items()}
    return typeset(TEMPLATES / document.template, document.data, attachments=attachments)


def _card(face: Face, towns: Sequence[Town]) -> dict[str, Any]:
    """An IMAGE whose file is lost prints its description. Its title would give the story away."""
    rule = sentence_on_any(Effect.from_json(face.effect), towns) if face.kind == Kind.SURPRISE else ""
    return {
        "picture": face.picture if face.picture and picture_path(face.picture).is_file() else "",
        "text": _breakable(face.description if face.kind == Kind.IMAGE else face.text, face.language),
        "language": face.language,
        "family": _breakable(face.family),
        "level": str(Level(face.level).label) if face.kind == Kind.DEFI else "",
        "rule": _breakable(rule or reminder(face.constraints, face.text, face.language), page_language()),
    }


def _breakable(text: str, language: str = "fr") -> str:
    """With its language's spacing, no more lines than a card holds, and a place to break in any word wider than one."""
    lines = re.split(r"\s*\n\s*", text.strip())
    joined = ("\n" if len(lines) <= MOST_LINES else " / ").join(lines)
    return re.sub(r"(\w{18})(?=\w{4})", "\\1\u200b", french_spacing(joined) if language == "fr" else joined)


def _ranges(numbers: list[int]) -> str:
    present = set(numbers)
    firsts = [number for number in numbers if number - 1 not in present]
    lasts = [number for number in numbers if number + 1 not in present]
    return ", ".join(str(a) if a == b else f"{a}-{b}" for a, b in zip(firsts, lasts, strict=True))


def _unofficial() -> str:
    return _("Matériel non officiel pour Dé-mots, un jeu de Florence Lebouteux. Mis en page par Tablée.")
