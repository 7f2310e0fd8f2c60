"""A grid's file, as text editors and spreadsheets save it."""

import codecs
import io
import zipfile

from scoring.faults import Code, Fault, GridError
from scoring.notation import MAX_BYTES

MAX_UNPACKED_BYTES = 2 * 1024 * 1024
MAX_SHEET_ROWS = 200
MAX_SHEET_COLUMNS = 30


def text_of(content: bytes) -> str:
    if len(content) > MAX_BYTES:
        raise GridError([Fault(Code.TOO_LARGE)])
    text = _workbook_text(content) if content.startswith(b"PK\x03\x04") else _decoded(content)
    if text is None or "\x00" in text:
        raise GridError([Fault(Code.NOT_TEXT)])
    return text


def _decoded(content: bytes) -> str | None:
    if content.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        encodings = ["utf-32"]
    elif content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encodings = ["utf-16"]
    elif 3 * content.count(0) > len(content):
        encodings = ["utf-16-be" if content[::2].count(0) > content[1::2].count(0) else "utf-16-le"]
    else:
        encodings = ["utf-8-sig", "cp1252", "mac-roman"]
    for encoding in encodings:
        try:
            return content.decode(encoding)
        except UnicodeError:
            continue
    return None


def _workbook_text(content: bytes) -> str | None:
    """The first sheet that holds anything."""
    # Loading openpyxl takes longer than scoring, and few grids need it.
    import openpyxl

    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
                return None
        for sheet in openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True).worksheets:
            rows = sheet.iter_rows(max_row=MAX_SHEET_ROWS, max_col=MAX_SHEET_COLUMNS, values_only=True)
            lines = ["\t".join(str(value) for value in row if value is not None) for row in rows]
            if any(lines):
                return "\n".join(lines).rstrip()
    except Exception:  # A damaged workbook raises errors of zipfile, zlib, the XML parser and openpyxl alike.
        return None
    return ""
