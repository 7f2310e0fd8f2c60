"""The sheets of an XLSX or ODS workbook, as rows of text."""

import datetime
import io
import warnings
import zipfile
from collections.abc import Iterator
from itertools import islice, repeat
from typing import Any
from xml.etree.ElementTree import Element

from defusedxml import ElementTree
from django.utils.translation import gettext as _

from cards.toolkit.refusals import Refusal
from cards.toolkit.spreadsheets.archives import open_zip
from cards.toolkit.spreadsheets.limits import (
    MEGABYTE,
    MOST_COLUMNS,
    MOST_ODS_ELEMENTS,
    MOST_SHEETS,
    MOST_UNPACKED_BYTES,
    MOST_XLSX_ELEMENTS,
)

Sheet = tuple[str, Iterator[list[str]]]
TABLE, OFFICE, TEXT = (f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("table", "office", "text"))
STYLE = "{urn:oasis:names:tc:opendocument:xmlns:style:1.0}"
CALC = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}"


class FormulaError(str):
    """What a spreadsheet shows for a formula that failed, such as `#NAME?`."""


def is_workbook(archive: zipfile.ZipFile) -> bool:
    return bool({"xl/workbook.xml", "content.xml"} & set(archive.namelist()))


def sheets(content: bytes) -> list[Sheet]:
    try:
        archive = open_zip(io.BytesIO(content))
        if not is_workbook(archive):
            raise Refusal(_("Ce fichier n’est pas un tableau. Enregistrez-le en CSV ou en XLSX."), code="unreadable")
        if sum(member.file_size for member in archive.infolist()) > MOST_UNPACKED_BYTES:
            reason = _("Décompressé, ce fichier dépasse la limite de %(limit)d Mo.")
            raise Refusal(reason % {"limit": MOST_UNPACKED_BYTES // MEGABYTE}, code="too_big")
        is_ods = "content.xml" in archive.namelist()
        elements = sum(map(_elements_in, map(archive.read, archive.infolist())))
        if elements > (MOST_ODS_ELEMENTS if is_ods else MOST_XLSX_ELEMENTS):
            raise _too_full()
        found = _ods_sheets(archive) if is_ods else _xlsx_sheets(content)
        return [(name, _guarded(rows)) for name, rows in islice(found, MOST_SHEETS)]
    except (Refusal, MemoryError):
        raise
    except Exception as error:  # A damaged workbook fails in as many ways as it has parts.
        raise _damaged() from error


def _elements_in(part: bytes) -> int:
    return part.count(b"<") - part.count(b"</")


def _too_full() -> Refusal:
    return Refusal(_("Ce classeur est trop rempli. Gardez la seule feuille utile, ou coupez-la."), code="too_big")


def _damaged() -> Refusal:
    return Refusal(_("Ce classeur est abîmé. Ouvrez-le et enregistrez-le de nouveau."), code="unreadable")


def _guarded(rows: Iterator[list[str]]) -> Iterator[list[str]]:
    """One long text may stand for any number of cells."""
    letters = 0
    try:
        for row in rows:
            if (letters := letters + sum(map(len, row))) > MOST_UNPACKED_BYTES:
                raise _too_full()
            yield row
    except (Refusal, MemoryError):
        raise
    except Exception as error:
        raise _damaged() from error


def _xlsx_sheets(content: bytes) -> Iterator[Sheet]:
    # openpyxl takes a fifth of a second to import, and most commands never need it.
    from openpyxl import load_workbook

    with warnings.catch_warnings(action="ignore"):
        shown = load_workbook(io.BytesIO(content), read_only=True, data_only=True, keep_links=False)
        typed = load_workbook(io.BytesIO(content), read_only=True, keep_links=False)
    for values, formulas in zip(shown.worksheets, typed.worksheets, strict=True):
        if values.sheet_state == "visible":
            yield values.title, _xlsx_rows(values, formulas)


def _xlsx_rows(values: Any, formulas: Any) -> Iterator[list[str]]:
    # Some programs state a sheet's size wrongly.
    values.reset_dimensions()
    formulas.reset_dimensions()
    computed = enumerate(values.iter_rows())
    for number, row in enumerate(formulas.iter_rows()):
        cells = list(row[:MOST_COLUMNS])
        if any(cell.data_type == "f" for cell in cells):
            results = next(results for index, results in computed if index == number)
            # A formula that was never computed is text that some program took for one.
            cells = [cell if _uncomputed(result) else result for cell, result in zip(cells, results, strict=False)]
        yield [FormulaError(cell.value) if cell.data_type == "e" else _as_text(cell.value) for cell in cells]


def _uncomputed(cell: Any) -> bool:
    return cell.value is None and cell.data_type == "n"


def _as_text(value: object) -> str:
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        return value.date().isoformat()
    if isinstance(value, float):
        return f"{value:.15g}"
    return "" if value is None else str(value).replace("_x000D_", "\r").replace("\r\r\n", "\n")


def _ods_sheets(archive: zipfile.ZipFile) -> Iterator[Sheet]:
    document = ElementTree.fromstring(archive.read("content.xml"))
    hidden = {
        style.get(f"{STYLE}name", "")
        for style in document.iter(f"{STYLE}style")
        if style.find(f"{STYLE}table-properties[@{TABLE}display='false']") is not None
    }
    for table in document.iter(f"{TABLE}table"):
        if table.get(f"{TABLE}style-name") not in hidden and table.get(f"{TABLE}display") != "false":
            yield table.get(f"{TABLE}name", ""), _ods_rows(table)


def _ods_rows(table: Element) -> Iterator[list[str]]:
    for row in table.iter(f"{TABLE}table-row"):
        cells: list[str] = []
        for cell in row:
            times = min(int(cell.get(f"{TABLE}number-columns-repeated", 1)), MOST_COLUMNS - len(cells))
            cells += [_ods_value(cell)] * times
        yield from repeat(cells if any(cells) else [], int(row.get(f"{TABLE}number-rows-repeated", 1)))


def _ods_value(cell: Element) -> str:
    if cell.get(f"{CALC}value-type") == "error":
        return FormulaError("".join(cell.itertext()))
    value = cell.get(f"{OFFICE}date-value") or cell.get(f"{OFFICE}value")
    return value.replace("T", " ") if value else "\n".join(_ods_text(line) for line in cell.findall(f"{TEXT}p"))


def _ods_text(element: Element) -> str:
    own = {f"{TEXT}s": " ", f"{TEXT}tab": "\t", f"{TEXT}line-break": "\n"}.get(element.tag, element.text or "")
    return own + "".join(_ods_text(child) + (child.tail or "") for child in element)
