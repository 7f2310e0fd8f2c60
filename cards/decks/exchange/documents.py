"""Reads the rows of a table, of a JSON export or of pasted lines."""

import json
import re
from itertools import islice
from typing import Any

from django.utils.translation import gettext as _

from cards.decks.exchange import pasted
from cards.decks.exchange.batch import MOST_CARDS, Batch, Entry, row_place
from cards.decks.exchange.columns import FIELDS, FORMAT, NUMBERS, heading, main_field, spellings_by_heading
from cards.models import Kind
from cards.toolkit.refusals import Refusal
from cards.toolkit.spreadsheets.decoding import decode_text
from cards.toolkit.spreadsheets.delimited import without_fence
from cards.toolkit.spreadsheets.limits import too_many_rows
from cards.toolkit.spreadsheets.reading import heading_key, ignored_above, read_table
from cards.toolkit.text import clean_line, clean_text, is_blank

SCIENTIFIC = re.compile(r"-?[0-9](?:[.,][0-9]+)?[eE]\+?[0-9]{1,2}")
TEXT_HEADINGS = {heading_key(word) for word in spellings_by_heading(Kind.DEFI)["texte"]}


def read_document(kind: str, content: bytes, suffix: str) -> Batch:
    if suffix == ".json" or re.match(rb'(\xef\xbb\xbf)?\s*\{\s*"', content):
        return _read_json(kind, decode_text(content))
    if suffix == ".txt" and kind == Kind.DEFI:
        return read_lines(decode_text(content))
    return _read_table(kind, content)


def read_lines(text: str) -> Batch:
    """DÉFI cards, one to a line; or cells copied from a spreadsheet, with their headings if in several columns."""
    text = clean_text(without_fence(text))
    if is_blank(text):
        raise Refusal(_("Il n’y a aucune carte là-dedans."), code="empty")
    lines = list(islice(pasted.lines_of(text), MOST_CARDS + 1))
    if len(lines) > MOST_CARDS:
        raise too_many_rows(MOST_CARDS)
    if lines and _is_header(lines[0].text):
        return _read_table(Kind.DEFI, text.encode())
    notes = []
    if lines and (heading_key(lines[0].text) in TEXT_HEADINGS or pasted.has_title(lines)):
        notes.append(ignored_above(clean_line(lines.pop(0).text)))
    lines = pasted.without_list_marks(lines)
    if pasted.has_columns(lines):
        raise Refusal(_("Ces lignes ont plusieurs colonnes. Copiez aussi la ligne d’en-tête, avec « texte »."))
    return Batch([Entry(row_place(line.number), {"text": line.cleaned}) for line in lines], notes)


def _is_header(line: str) -> bool:
    """A comma may be a card's own, so it separates headings only if they are all known."""
    keys = [heading_key(cell) for cell in re.split("[\t;]", line.strip())]
    if len(keys) == 1:
        keys = [heading_key(cell) for cell in line.split(",")]
        known = {heading_key(word) for words in spellings_by_heading(Kind.DEFI).values() for word in words}
        if not known.issuperset(keys):
            return False
    return keys == ["texte"] or (len(keys) > 1 and not TEXT_HEADINGS.isdisjoint(keys))


def _read_table(kind: str, content: bytes) -> Batch:
    columns = spellings_by_heading(kind) | ({"effet": ()} if kind == Kind.DEFI else {})
    table = read_table(content, columns=columns, required=[heading(main_field(kind))], most_rows=MOST_CARDS)
    if kind == Kind.DEFI and any(row["effet"] for row in table.rows):
        raise _other_kind(Kind.SURPRISE, kind)
    present = {field: heading(field) for field in FIELDS[kind] if heading(field) in table.columns}
    entries = [
        Entry(row_place(row.number), {name: _plain(name, row[title]) for name, title in present.items()})
        for row in table.rows
    ]
    return Batch(entries, table.notes)


def _plain(field: str, cell: str) -> str:
    """A spreadsheet may show 30 as 3,00E+01."""
    if field in NUMBERS and SCIENTIFIC.fullmatch(cell):
        return f"{float(cell.replace(',', '.')):g}"
    return cell


def _other_kind(found: str, wanted: str) -> Refusal:
    reason = _("Ce fichier contient des cartes %(found)s, et ce paquet des cartes %(wanted)s.")
    return Refusal(reason % {"found": Kind(found).label, "wanted": Kind(wanted).label}, code="other_kind")


def _read_json(kind: str, text: str) -> Batch:
    fields = {heading_key(word): words[0] for words in spellings_by_heading(kind).values() for word in words}
    entries = []
    unknown: dict[str, None] = {}
    for number, card in enumerate(_json_cards(kind, text), 1):
        entry = Entry(_("Carte %(number)d") % {"number": number}, {})
        given = {main_field(kind): card} if isinstance(card, str) else card
        if not isinstance(given, dict):
            entry.fault, given = _("Une carte doit être un objet JSON."), {}
        for key, value in given.items():
            if (name := fields.get(heading_key(key))) is None:
                unknown[clean_line(key)[:40]] = None
            elif (typed := _as_typed(value)) is None:
                entry.fault = _("« %(name)s » doit être un texte ou un nombre.") % {"name": heading(name)}
            else:
                entry.typed[name] = typed
        entries.append(entry)
    notes = [_("Colonnes ignorées : %(names)s.") % {"names": ", ".join(list(unknown)[:20])}] if unknown else []
    return Batch(entries, notes)


def _json_cards(kind: str, text: str) -> list[Any]:
    if is_blank(text):
        raise Refusal(_("Ce fichier est vide."), code="empty")
    try:
        document = json.loads(without_fence(text))
    except json.JSONDecodeError as error:
        reason = _("Ce JSON est mal formé à la ligne %(row)d, colonne %(column)d.")
        raise Refusal(reason % {"row": error.lineno, "column": error.colno}, code="unreadable") from error
    except (ValueError, RecursionError) as error:
        raise Refusal(_("Ce JSON est trop imbriqué, ou contient un nombre démesuré."), code="unreadable") from error
    if isinstance(document, list):
        document = {"cards": document}
    if not isinstance(document, dict) or not isinstance(document.get("cards"), list):
        raise Refusal(_("Ce JSON doit être un objet avec une liste « cards »."), code="unreadable")
    if document.get("format", FORMAT) not in (FORMAT, str(FORMAT)):
        reason = _("Ce site ne lit que le format %(format)d. Ce fichier vient peut-être d’une version plus récente.")
        raise Refusal(reason % {"format": FORMAT}, code="unknown_format")
    if document.get("deck") in Kind.values and document["deck"] != kind:
        raise _other_kind(document["deck"], kind)
    if len(document["cards"]) > MOST_CARDS:
        raise too_many_rows(MOST_CARDS)
    return list(document["cards"])


def _as_typed(value: object) -> str | None:
    if isinstance(value, list) and all(isinstance(word, str) for word in value):
        value = ", ".join(value)
    if isinstance(value, list | dict):
        return None
    return "" if value is None else clean_text(str(value)).strip()
