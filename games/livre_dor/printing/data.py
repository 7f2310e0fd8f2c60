"""A book as plain data, cut from the database so that another process can set it."""

import datetime
import json
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from cards.decks.faces import Face
from cards.decks.picture_store import picture_path
from cards.toolkit.dates import long_date
from cards.toolkit.spreadsheets.writing import write_csv
from cards.toolkit.text import fold
from games.livre_dor.models import Entry, opening_words

FORMAT = 1
COLUMNS = {
    "date": "date",
    "auteur": "author",
    "titre": "title",
    "texte": "text",
    "sorte": "kind",
    "consigne": "prompt",
    "rue": "street",
    "voix": "votes",
}


@dataclass(frozen=True)
class Piece:
    body: str
    written_on: datetime.date
    signature: str = ""
    title: str = ""
    face: Face | None = None
    street: str = ""
    votes: int | None = None
    won: bool = False
    photo: str = ""
    chapter: str = ""  # pieces of one chapter run on under one card
    language: str = "fr"

    @classmethod
    def of(cls, entry: Entry) -> "Piece":
        shared = ("body", "written_on", "signature", "title", "street", "votes", "won", "photo", "language")
        return cls(face=entry.prompt.face, **{name: getattr(entry, name) for name in shared})

    @property
    def name(self) -> str:
        return self.title or opening_words(self.body)

    @property
    def author(self) -> str:
        return self.signature or _("Anonyme")

    @property
    def picture(self) -> str:
        return (
            self.face.picture if self.face and self.face.picture and picture_path(self.face.picture).is_file() else ""
        )

    @property
    def remarks(self) -> str:
        votes = ngettext("%(count)d voix", "%(count)d voix", self.votes or 0) % {"count": self.votes or 0}
        day = "" if self.chapter else long_date(self.written_on)
        return " · ".join(filter(None, [day, votes if self.votes else "", _("manche gagnée") if self.won else ""]))


@dataclass(frozen=True)
class Book:
    title: str
    pieces: Sequence[Piece]
    subtitle: str = ""
    foreword: str = ""
    dedication: Sequence[str] = ()
    publisher: str = ""
    notice: str = ""  # for whom it is meant
    cover: str = ""

    @property
    def sections(self) -> list[list[tuple[int, Piece]]]:
        """The numbered pieces, grouped under the card that each group starts with."""
        sections: list[list[tuple[int, Piece]]] = []
        for number, piece in enumerate(self.pieces):
            if not (piece.chapter and sections and sections[-1][-1][1].chapter == piece.chapter):
                sections.append([])
            sections[-1].append((number, piece))
        return sections

    @property
    def cover_picture(self) -> str:
        pictures = [piece.picture for piece in self.pieces if piece.picture]
        return self.cover if self.cover in pictures else next(iter(pictures), "")

    @property
    def authors(self) -> list[tuple[str, list[int]]]:
        """In alphabetical order, each with the numbers of their pieces. Unsigned pieces come last."""
        numbers: dict[str, list[int]] = defaultdict(list)
        for number, piece in enumerate(self.pieces):
            numbers[piece.signature.casefold()].append(number)
        names = sorted(numbers, key=lambda name: (not name, fold(name), name))
        return [(self.pieces[numbers[name][0]].author, numbers[name]) for name in names]

    @property
    def period(self) -> str:
        days = sorted(piece.written_on for piece in self.pieces)
        return " – ".join(dict.fromkeys(date_format(day, "F Y") for day in days[:1] + days[-1:]))

    @property
    def credits(self) -> list[str]:
        cards = sorted({piece.face.credit for piece in self.pieces if piece.face and piece.face.credit})
        sentences = [
            _("Chaque texte appartient à son auteur."),
            self.notice,
            *(_("Cartes : %(credit)s") % {"credit": credit} for credit in cards),
            _("Dé-mots est un jeu de Florence Lebouteux. Tablée n’en est pas le site officiel."),
        ]
        return [sentence for sentence in sentences if sentence]


def piece_as_json(piece: Piece) -> dict[str, Any]:
    face = piece.face or Face("")
    return {
        "date": piece.written_on.isoformat(),
        "author": piece.signature or None,
        "title": piece.title,
        "text": piece.body,
        "kind": face.kind,
        "prompt": face.text or face.description,
        "credit": face.credit,
        "street": piece.street,
        "votes": piece.votes,
        "won": piece.won,
    }


def as_json(book: Book) -> bytes:
    head = {"format": FORMAT, "title": book.title, "subtitle": book.subtitle, "foreword": book.foreword}
    entries = [piece_as_json(piece) for piece in book.pieces]
    return json.dumps(head | {"credits": book.credits, "entries": entries}, ensure_ascii=False, indent=2).encode()


def pieces_as_csv(pieces: Sequence[Piece]) -> bytes:
    rows = (piece_as_json(piece) for piece in pieces)
    return write_csv(list(COLUMNS), ([row[key] for key in COLUMNS.values()] for row in rows))
