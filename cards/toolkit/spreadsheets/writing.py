"""Writes tables in which text stays text. Pass numbers as numbers: only strings are protected."""

import csv
import datetime
import io
import re
from collections.abc import Iterable, Sequence
from decimal import Decimal
from itertools import chain

from django.utils.translation import get_language

from cards.toolkit.spreadsheets.formulas import RISKY, protect
from cards.toolkit.text import clean_text

Value = str | int | float | Decimal | datetime.date | None
CSV_TYPE = "text/csv; charset=utf-8"
XLSX_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
WIDEST_COLUMN = 60


def write_csv(header: Sequence[str], rows: Iterable[Sequence[Value]], *, separator: str = ",") -> bytes:
    """UTF-8 with the byte order mark that Excel needs. Every text is quoted, so that no separator can split one."""
    output = io.StringIO()
    csv.writer(output, delimiter=separator).writerow([protect(clean_text(name)) for name in header])
    writer = csv.writer(output, delimiter=separator, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows([protect(clean_text(cell)) if isinstance(cell, str) else cell for cell in row] for row in rows)
    return output.getvalue().encode("utf-8-sig")


class _DecimalComma(float):
    def __str__(self) -> str:
        return f"{self:.15g}".replace(".", ",")

    __repr__ = __str__


def write_local_csv(header: Sequence[str], rows: Iterable[Sequence[Value]]) -> bytes:
    """For the reader's spreadsheet: one set to French wants semicolons and decimal commas."""
    if get_language() != "fr":
        return write_csv(header, rows)
    french = ([_DecimalComma(cell) if isinstance(cell, float) else cell for cell in row] for row in rows)
    return write_csv(header, french, separator=";")


def write_xlsx(header: Sequence[str], rows: Iterable[Sequence[Value]], *, title: str = "Tablée") -> bytes:
    from openpyxl import Workbook
    from openpyxl.styles import Alignment, Font
    from openpyxl.utils import get_column_letter

    workbook = Workbook()
    sheet = workbook.worksheets[0]
    sheet.title = re.sub(r"[\\/*?:\[\]'\n]", " ", clean_text(title))[:31].strip() or "Tablée"
    sheet.freeze_panes = "A2"
    widths: dict[int, int] = {}
    wrapped, bold = Alignment(wrap_text=True, vertical="top"), Font(bold=True)
    for number, row in enumerate(chain([header], rows), 1):
        for column, value in enumerate(row, 1):
            if value is None or value == "":
                continue
            cell = sheet.cell(number, column, clean_text(value) if isinstance(value, str) else value)
            widths[column] = max(widths.get(column, 8), len(str(value)) + 2)
            if isinstance(value, str):
                cell.data_type = "s"
                if RISKY.match(value):
                    # Keeps it text even after someone edits the cell.
                    cell.quotePrefix = True
                if len(value) > WIDEST_COLUMN or "\n" in value:
                    cell.alignment = wrapped
            if number == 1:
                cell.font = bold
    for column, width in widths.items():
        sheet.column_dimensions[get_column_letter(column)].width = min(width, WIDEST_COLUMN)
    output = io.BytesIO()
    workbook.save(output)
    return output.getvalue()
