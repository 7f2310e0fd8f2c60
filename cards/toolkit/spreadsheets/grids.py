"""Every sheet of a file as plain cells, for a reader that finds the headings itself."""

from collections.abc import Callable, Iterable
from functools import cache
from typing import NamedTuple

from django.utils.translation import gettext as _

from cards.toolkit.refusals import Refusal
from cards.toolkit.spreadsheets import delimited, workbooks
from cards.toolkit.spreadsheets.decoding import decode_text
from cards.toolkit.spreadsheets.limits import (
    HEADER_WITHIN,
    MOST_BYTES,
    MOST_COLUMNS,
    MOST_ROWS,
    MOST_ROWS_WITH_EMPTY_ONES,
    too_heavy,
    too_many_rows,
)
from cards.toolkit.spreadsheets.reading import cell_text, text_lines, top_records
from cards.toolkit.text import clean_line

MOST_FILLED_CELLS = 2_000_000


class Line(NamedTuple):
    number: int
    """As a spreadsheet shows it, from 1."""
    cells: list[str]

    def at(self, place: int) -> str:
        return self.cells[place] if place < len(self.cells) else ""


class Grid(NamedTuple):
    name: str
    lines: list[Line]
    """Without the empty ones. A failed formula is a `workbooks.FormulaError`."""
    is_csv: bool


def read_grids(content: bytes, merit: Callable[[list[str]], int]) -> list[Grid]:
    """`merit` says how much a row looks like a header, which tells the separator of a CSV."""
    if len(content) > MOST_BYTES:
        raise too_heavy(MOST_BYTES)
    reader = _Reader()
    if content.startswith(b"PK\x03\x04"):
        return [reader.grid(clean_line(name)[:80], rows, is_csv=False) for name, rows in workbooks.sheets(content)]
    lines = text_lines(decode_text(content), MOST_ROWS)

    def fitness(separator: str) -> tuple[int, int, int]:
        top = [cells[:MOST_COLUMNS] for cells in top_records(lines, separator)]
        return max(map(merit, top), default=0), sum(len(cells) > 1 for cells in top), sum(map(len, top))

    return [reader.grid("", delimited.records(lines, max(delimited.SEPARATORS, key=fitness)), is_csv=True)]


class _Reader:
    def __init__(self) -> None:
        self.filled = 0

    def grid(self, name: str, records: Iterable[list[str]], *, is_csv: bool) -> Grid:
        lines: list[Line] = []
        clean = cache(lambda value, _kind: cell_text(value, is_csv))
        for number, record in enumerate(records, 1):
            if len(lines) > MOST_ROWS + HEADER_WITHIN or number > MOST_ROWS_WITH_EMPTY_ONES:
                raise too_many_rows(MOST_ROWS)
            if not any(record):
                continue
            if any(record[MOST_COLUMNS:]):
                reason = _("Ligne %(row)d : ce fichier dépasse la limite de %(limit)d colonnes.")
                raise Refusal(reason % {"row": number, "limit": MOST_COLUMNS}, code="too_big")
            cells = [value and clean(value, type(value)) for value in record[:MOST_COLUMNS]]
            self.filled += len(cells) - cells.count("")
            if self.filled > MOST_FILLED_CELLS:
                reason = _("Ce fichier dépasse la limite de %(limit)d cellules. Coupez-le en plusieurs fichiers.")
                raise Refusal(reason % {"limit": MOST_FILLED_CELLS}, code="too_big")
            if any(cells):
                lines.append(Line(number, cells))
        return Grid(name, lines, is_csv)
