"""Splitting CSV text into records."""

import csv
import re
from collections.abc import Iterator

from django.utils.translation import gettext as _

from cards.toolkit.refusals import Fault, Refusal

# A table of one column has no separator, so its commas belong to the text.
NO_SEPARATOR = "\x1f"
SEPARATORS = (NO_SEPARATOR, ";", ",", "\t", "|")
LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")
EXCEL_HINT = re.compile(r'\A"?sep=.?"?[;,]*[\r\n]+', re.IGNORECASE)


def lines_of(text: str) -> list[str]:
    return LINE.findall(without_fence(EXCEL_HINT.sub("", text)).replace("\0", ""))


def without_fence(text: str) -> str:
    """Text copied from a chat comes between two lines of backticks. Rows keep their numbers."""
    opening = re.match(r"\s*```\w*(?=[\r\n])", text)
    return text[opening.end() :].rstrip().removesuffix("```") if opening else text


def records(lines: list[str], separator: str) -> Iterator[list[str]]:
    start = number = 0
    while start < len(lines):
        rest = (lines[index] for index in range(start, len(lines)))
        reader = csv.reader(rest, delimiter=separator, skipinitialspace=True, strict=True)
        read = 0
        try:
            for record in reader:
                read, number = reader.line_num, number + 1
                yield record
            return
        except csv.Error:
            number += 1
            yield _typed_by_hand(lines[start + read], separator, number)
            start += read + 1


def _typed_by_hand(line: str, separator: str, number: int) -> list[str]:
    """A line such as `"Bonjour", dit le chat;Dialogue`, whose quotes are part of the text."""
    if len(line) > csv.field_size_limit():
        reason = _("Ligne %(row)d : une cellule est beaucoup trop longue.")
        raise Refusal([Fault("too_big", reason % {"row": number}, number)])
    if line.count('"') % 2:
        reason = _('Ligne %(row)d : un guillemet droit (") est ouvert et n’est pas refermé.')
        raise Refusal([Fault("open_quote", reason % {"row": number}, number)])
    mark = re.escape(separator)
    cell = re.compile(rf' *"((?:[^"]|"")*+)" *{mark}|([^{mark}]*){mark}')
    return [bare or quoted.replace('""', '"') for quoted, bare in cell.findall(line.rstrip("\r\n") + separator)]
