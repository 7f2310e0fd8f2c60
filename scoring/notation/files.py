"""A grid's file, as text editors and spreadsheets save it."""

import io
import zipfile
from itertools import islice

from cards.toolkit.refusals import Refusal
from cards.toolkit.spreadsheets import workbooks
from cards.toolkit.spreadsheets.decoding import decode_text
from scoring.notation import MAX_BYTES, read
from scoring.rules.faults import Code, Fault, GridError
from scoring.rules.masks import SIZE

# Far less than for an imported table: anyone may send a grid, and it is read within the request.
MAX_UNPACKED_BYTES = 1024 * 1024
MAX_WORKBOOK_ROWS = 1000


def text_of(content: bytes) -> str:
    if len(content) > MAX_BYTES:
        raise GridError([Fault(Code.TOO_LARGE)])
    try:
        text = _workbook_text(content) if content.startswith(b"PK\x03\x04") else decode_text(content)
    except (Refusal, zipfile.BadZipFile, NotImplementedError, UnicodeError) as error:
        raise GridError([Fault(Code.NOT_TEXT)]) from error
    if "\x00" in text:
        raise GridError([Fault(Code.NOT_TEXT)])
    return text


def _workbook_text(content: bytes) -> str:
    """The first sheet that holds a grid, however faulty; failing that, the first that holds anything."""
    if sum(member.file_size for member in zipfile.ZipFile(io.BytesIO(content)).infolist()) > MAX_UNPACKED_BYTES:
        raise GridError([Fault(Code.TOO_LARGE)])
    first = ""
    for _name, rows in workbooks.sheets(content):
        text = ""
        for row in islice(rows, MAX_WORKBOOK_ROWS):
            text += "\t".join(row).strip("\t") + "\n"
            if len(text) > MAX_BYTES:
                raise GridError([Fault(Code.TOO_LARGE)])
        if sum(map(bool, read(text).grid.cells)) > SIZE:
            return text.rstrip()
        first = first or text.rstrip()
    return first
