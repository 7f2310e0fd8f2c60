"""Hands a book, or one text's preview, to Typst."""

from pathlib import Path
from typing import Any

import regex
from django.utils.translation import gettext as _

from cards.decks.picture_store import picture_path
from cards.models import Kind
from cards.toolkit.fonts import missing_characters
from cards.toolkit.slow_work import place_for_slow_work, run_apart
from cards.toolkit.typesetting import typeset, without_piles
from games.livre_dor.files import photo_path
from games.livre_dor.printing.data import Book, Piece
from games.livre_dor.printing.parts import set_in_parts, split
from games.livre_dor.typography import Layout, lay_out, polish

HERE = Path(__file__).parent
UNBREAKABLE = regex.compile(r"[^ \n]{27,}")
SHORT_SIGN = regex.compile(r".{1,16}", regex.DOTALL)
DEEPEST_INDENT = 24
MOST_LINES = 250
# Preparing more than this would keep the worker from its games.
THIN_BOOK_TEXTS, THIN_BOOK_LETTERS = 100, 50_000
# A job that only waits for Typst takes 70 MB: it is worth that for a book too heavy to pass through a worker.
FEW_PARTS = 4
PREVIEW_LETTERS, PREVIEW_LINES = 300, 7


def as_pdf(book: Book) -> bytes:
    is_thin = len(book.pieces) <= THIN_BOOK_TEXTS and sum(len(piece.body) for piece in book.pieces) <= THIN_BOOK_LETTERS
    # One job after the other, so that their memory does not add up.
    data, parts, attachments = _prepare(book) if is_thin else run_apart(_prepare, book)
    if len(parts) > FEW_PARTS:
        return run_apart(set_in_parts, HERE / "book.typ", data, parts, attachments)
    if len(parts) > 1:
        with place_for_slow_work():
            return set_in_parts(HERE / "book.typ", data, parts, attachments)
    return typeset(HERE / "book.typ", data, attachments=attachments)


def missing_in(book: Book) -> list[str]:
    """The characters that the PDF would draw as boxes."""
    words = [book.title, book.subtitle, book.foreword, book.publisher, *book.dedication]
    for piece in book.pieces:
        words += [piece.title, piece.body, piece.signature, piece.street, piece.face.text if piece.face else ""]
    return missing_characters(*words)


def _prepare(book: Book) -> tuple[dict[str, Any], Any, dict[str, Path]]:
    sections = [
        _card(section[0][1]) | {"texts": [_text(number, piece) for number, piece in section]}
        for section in book.sections
    ]
    data = {
        **{name: _line(getattr(book, name)) for name in ("title", "subtitle", "publisher", "period")},
        "plain_title": book.title,
        "foreword": _body(book.foreword),
        "dedication": [_line(sentence) for sentence in book.dedication],
        "cover": book.cover_picture,
        "sections": sections,
        "contents": [_listed(section) for section in sections],
        "part": None,
        "authors": [{"name": _line(name), "texts": numbers} for name, numbers in book.authors],
        "credits": [_line(sentence) for sentence in book.credits],
        "words": {
            "foreword": _("Avant-propos"),
            "contents": _("Table des matières"),
            "authors": _("Index des auteurs"),
            "credits": _("Crédits"),
            "colophon": _(
                "Composé avec Tablée, en Fraunces et en Alegreya Sans. "
                "Les émojis sont ceux d’OpenMoji, sous licence CC BY-SA 4.0."
            ),
        },
    }
    attachments = attachments_of(book)
    return data, split(sections, attachments), attachments


def as_preview(piece: Piece) -> bytes:
    """1200 × 630 pixels, the size that messaging apps show."""
    lines = [line for line in piece.body.split("\n") if line.strip()]
    opening = "\n".join(lines[:PREVIEW_LINES])
    if len(opening) > PREVIEW_LETTERS:
        opening = opening[:PREVIEW_LETTERS].rsplit(" ", 1)[0]
    if opening != "\n".join(lines):
        opening = opening.rstrip(" ,;:.") + "…"
    data = _card(piece) | _body(opening, piece.language) | {"author": _line(piece.author), "book": _("Livre d’or")}
    pictures = {piece.picture: picture_path(piece.picture)} if piece.picture else {}
    return typeset(HERE / "preview.typ", data, attachments=pictures, output="png", ppi=144)


def attachments_of(book: Book) -> dict[str, Path]:
    paths = {picture_path(piece.picture) for piece in book.pieces if piece.picture}
    paths |= {photo_path(piece.photo) for piece in book.pieces if _has_photo(piece)}
    return {path.name: path for path in sorted(paths)}


def _has_photo(piece: Piece) -> bool:
    return bool(piece.photo) and photo_path(piece.photo).is_file()


def _card(piece: Piece) -> dict[str, Any]:
    face = piece.face
    return {
        "chapter": piece.chapter,
        "picture": piece.picture,
        "kind": str(Kind(face.kind).label) if face else "",
        "prompt": _line(face.text or face.description, face.language) if face else "",
        "caption": _line(face.text, face.language) if face and piece.picture else "",
        "street": _line(piece.street),
    }


def _listed(section: dict[str, Any]) -> dict[str, Any]:
    texts = [{name: text[name] for name in ("number", "name", "author")} for text in section["texts"]]
    return {"chapter": section["chapter"], "texts": texts}


def _text(number: int, piece: Piece) -> dict[str, Any]:
    lines = {name: _line(getattr(piece, name), piece.language) for name in ("title", "name", "author", "remarks")}
    return {
        "number": number,
        "photo": piece.photo if _has_photo(piece) else "",
        **lines,
        **_body(piece.body, piece.language),
    }


def _body(body: str, language: str = "fr") -> dict[str, Any]:
    layout = lay_out(body, language)
    if sum(map(len, layout.stanzas)) > MOST_LINES:
        # As verse is quoted. Two thousand lines of one letter would take 65 pages.
        layout = Layout(False, [[" // ".join(" / ".join(map(str.strip, stanza)) for stanza in layout.stanzas)]])
    return {
        "verse": layout.is_verse,
        "language": language,
        "stanzas": [[_indented(line) for line in stanza] for stanza in layout.stanzas],
    }


def _indented(line: str) -> dict[str, Any]:
    words = line.lstrip()
    return {
        "indent": min(len(line) - len(words), DEEPEST_INDENT),
        "words": _breakable(" ".join(filter(None, words.split(" ")))),
    }


def _line(text: str, language: str = "fr") -> str:
    return _breakable(polish(text, language))


def _breakable(text: str) -> str:
    """A word longer than any in the dictionary may break anywhere, rather than run off the page."""
    return UNBREAKABLE.sub(lambda word: "\u200b".join(_signs_in(word[0])), without_piles(text))


def _signs_in(word: str) -> list[str]:
    """What reads as one sign may be thousands of characters joined together."""
    return [bit for sign in regex.findall(r"\X", word) for bit in SHORT_SIGN.findall(sign)]
