"""Reads a CSV, XLSX or ODS table as people really save it."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import chain, islice

from django.utils.text import Truncator
from django.utils.translation import gettext as _

from cards.toolkit.refusals import Fault, Refusal
from cards.toolkit.spreadsheets import delimited, workbooks
from cards.toolkit.spreadsheets.decoding import decode_text
from cards.toolkit.spreadsheets.formulas import FAILED, unprotect
from cards.toolkit.spreadsheets.limits import (
    HEADER_WITHIN,
    MOST_BYTES,
    MOST_COLUMNS,
    MOST_ROWS,
    MOST_ROWS_WITH_EMPTY_ONES,
    too_heavy,
    too_many_rows,
)
from cards.toolkit.text import clean_line, clean_text, fold, is_blank


@dataclass(frozen=True)
class Row:
    number: int
    """As a spreadsheet shows it, from 1."""
    cells: Mapping[str, str]

    def __getitem__(self, column: str) -> str:
        return self.cells.get(column, "")


@dataclass
class Table:
    columns: dict[str, int]
    """The known columns that the file has, each with its number, from 1."""
    rows: list[Row] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    """Sentences that say what was left aside: unknown columns, other sheets."""


@dataclass(frozen=True)
class _Header:
    index: int
    cells: list[str]
    names: list[str | None]
    above: Sequence[list[str]] = ()

    @property
    def known(self) -> set[str]:
        return {name for name in self.names if name}

    @property
    def exact(self) -> int:
        """How many columns bear their own name, and not another spelling."""
        named = zip(self.cells, self.names, strict=False)
        return sum(heading_key(cell) == heading_key(name) for cell, name in named if name)

    @property
    def is_data(self) -> bool:
        """In a table with no header, a cell may happen to read « Défi »: the rows above it are no titles."""
        if not self.above or len(self.known) > 1 or self.exact:
            return False
        return 1 < sum(map(bool, self.cells)) <= sum(map(bool, self.above[-1]))


def heading_key(heading: str) -> str:
    """« Texte du défi : » and "TEXTE_DU_DEFI" give the same key."""
    return re.sub(r"[\W_]+", "", fold(re.sub(r"\([^()]*\)", "", heading[:200])))


def ignored_above(text: str) -> str:
    return _("Ignoré en haut du document : « %(text)s ».") % {"text": Truncator(text).chars(150)}


def read_table(
    content: bytes,
    *,
    columns: Mapping[str, Collection[str]],
    required: Sequence[str | tuple[str, ...]],
    most_rows: int = MOST_ROWS,
) -> Table:
    """Find the header and read the rows below it, or raise a Refusal that names the cause and the place.

    `columns` gives each column's name with its other spellings. An item of `required` is a name, or a tuple of
    names of which one is enough. Cells come back as clean, stripped text; a workbook's dates as ISO 8601.
    """
    if len(content) > MOST_BYTES:
        raise too_heavy(MOST_BYTES)
    reader = _Reader(columns, required, most_rows)
    return reader.workbook(content) if content.startswith(b"PK\x03\x04") else reader.text(decode_text(content))


class _Reader:
    def __init__(
        self, columns: Mapping[str, Collection[str]], required: Sequence[str | tuple[str, ...]], most_rows: int
    ) -> None:
        self.names = {heading_key(spelling): name for name, others in columns.items() for spelling in (name, *others)}
        self.required = [(need,) if isinstance(need, str) else need for need in required]
        self.most_rows = most_rows

    def text(self, text: str) -> Table:
        lines = text_lines(text, self.most_rows)
        headers = {separator: self._header(top_records(lines, separator)) for separator in delimited.SEPARATORS}
        separator = max(headers, key=lambda each: (*self._merit(headers[each]), len(headers[each].cells)))
        self._require(headers[separator])
        return self._table(headers[separator], delimited.records(lines, separator), is_csv=True)

    def workbook(self, content: bytes) -> Table:
        sheets = []
        for name, rows in workbooks.sheets(content):
            top = list(islice(rows, HEADER_WITHIN))
            sheets.append((name, self._header(top), chain(top, rows)))
        usable = [sheet for sheet in sheets if not self._missing(sheet[1])]
        if not usable:
            self._require(max((sheet[1] for sheet in sheets), key=self._merit, default=self._header([])))
        (name, header, all_rows), *others = usable
        table = self._table(header, all_rows, is_csv=False)
        if others:
            table.notes.append(_("Seule la feuille « %(sheet)s » a été lue.") % {"sheet": clean_line(name)})
        return table

    def _header(self, top: list[list[str]]) -> _Header:
        rows = (_Header(index, cells, self._names(cells), top[:index]) for index, cells in enumerate(top) if any(cells))
        return max((row for row in rows if not row.is_data), key=self._merit, default=_Header(0, [], []))

    def _names(self, cells: list[str]) -> list[str | None]:
        return [self.names.get(heading_key(cell)) for cell in cells[:MOST_COLUMNS]]

    def _merit(self, header: _Header) -> tuple[int, ...]:
        """A title may be another spelling of a column's name: the name itself beats it, and so does a wider row."""
        exact = header.exact
        width = 0 if exact or not header.known else sum(map(bool, header.cells))
        return -len(self._missing(header)), len(header.known), exact, width, -header.index

    def _missing(self, header: _Header) -> list[tuple[str, ...]]:
        return [need for need in self.required if header.known.isdisjoint(need)]

    def _require(self, header: _Header) -> None:
        if missing := self._missing(header):
            values = {
                "missing": ", ".join(" / ".join(f"« {name} »" for name in need) for need in missing),
                "found": clean_line(" | ".join(cell for cell in header.cells[:20] if cell))[:150],
            }
            reason = _("Colonne introuvable : %(missing)s. Une ligne d’en-tête doit la nommer. Lu : « %(found)s ».")
            raise Refusal(reason % values, code="missing_column")

    def _table(self, header: _Header, records: Iterable[list[str]], *, is_csv: bool) -> Table:
        table = Table(self._columns(header))
        if skipped := clean_line(" | ".join(cell for cells in header.above for cell in cells if cell.strip())):
            table.notes.append(ignored_above(skipped))
        read = set(table.columns.values())
        unknown = [
            clean_line(cell)[:40] for place, cell in enumerate(header.cells[:MOST_COLUMNS], 1) if place not in read
        ]
        if any(unknown):
            table.notes.append(_("Colonnes ignorées : %(names)s.") % {"names": ", ".join(filter(None, unknown))})
        for number, cells in self._below(header, records):
            if is_csv and any(cell.strip() for cell in cells[len(header.cells) :]):
                raise Refusal([extra_cells(number, len(header.cells) + 1)])
            values = {name: _cell(cells, number, column, is_csv) for name, column in table.columns.items()}
            if any(values.values()):
                table.rows.append(Row(number, values))
        return table

    def _columns(self, header: _Header) -> dict[str, int]:
        """Of two spellings of one column, its own name wins; two that are equally good are refused."""
        columns = {}
        for name in dict.fromkeys(filter(None, header.names)):
            places = [place for place, each in enumerate(header.names) if each == name]
            exact = [place for place in places if heading_key(header.cells[place]) == heading_key(name)]
            first, *others = exact or places
            if others:
                reason = _("Ligne %(row)d : la colonne « %(name)s » figure deux fois.")
                row = header.index + 1
                raise Refusal([Fault("repeated_column", reason % {"row": row, "name": name}, row, others[0] + 1)])
            columns[name] = first + 1
        return columns

    def _below(self, header: _Header, records: Iterable[list[str]]) -> Iterator[tuple[int, list[str]]]:
        count = 0
        for number, cells in islice(enumerate(records, 1), header.index + 1, None):
            filled = any(cells) and cells != header.cells
            # Under a title such as « Défis », which was taken for the header, comes the real one.
            if filled and not count and not header.exact and self._names(cells) == header.names:
                continue
            count += filled
            if count > self.most_rows or number > MOST_ROWS_WITH_EMPTY_ONES:
                raise too_many_rows(self.most_rows)
            if filled:
                yield number, cells


def _cell(cells: list[str], row: int, column: int, is_csv: bool) -> str:
    text = cell_text(cells[column - 1] if column <= len(cells) else "", is_csv)
    if isinstance(text, workbooks.FormulaError):
        raise Refusal([failed_formula(row, column, text)])
    return text


def cell_text(value: str, is_csv: bool) -> str:
    """Clean and stripped, or a `FormulaError`."""
    if isinstance(value, workbooks.FormulaError) or (is_csv and FAILED.match(value)):
        return workbooks.FormulaError(value)
    text = clean_text(value).replace("\ufeff", "").strip()
    if is_blank(text):
        return ""
    return unprotect(text) if is_csv else text


def failed_formula(row: int, column: int, error: str) -> Fault:
    reason = _(
        "Ligne %(row)d, colonne %(column)d : le tableur y affiche l’erreur %(error)s. "
        "Pour un texte qui commence par =, + ou -, tapez d’abord une apostrophe."
    )
    return Fault("formula", reason % {"row": row, "column": column, "error": error}, row, column)


def extra_cells(row: int, column: int) -> Fault:
    reason = _(
        "Ligne %(row)d : il y a plus de cellules que de colonnes. "
        "Un texte qui contient le séparateur doit être entre guillemets droits."
    )
    return Fault("extra_cells", reason % {"row": row}, row, column)


def text_lines(text: str, most_rows: int) -> list[str]:
    if is_blank(text):
        raise Refusal(_("Ce fichier est vide."), code="empty")
    if max(text.count("\n"), text.count("\r")) > MOST_ROWS_WITH_EMPTY_ONES:
        raise too_many_rows(most_rows)
    return delimited.lines_of(text)


def top_records(lines: list[str], separator: str) -> list[list[str]]:
    top: list[list[str]] = []
    # With the wrong separator, quotes do not pair up.
    with suppress(Refusal):
        top.extend(islice(delimited.records(lines, separator), HEADER_WITHIN))
    return top
