"""Lines as they come when copied from a word processor's list or a spreadsheet's column."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cards.toolkit.text import clean_line, is_blank

# Word draws its bullets with a symbol font, whose letters are private-use characters, or with an "o".
LIST_MARK = re.compile(r"\s*(?:[-–—•*·◦▪●➢\uf000-\uf0ff]|o(?=\t)|\d{1,4} ?[.)/-])\s+")
# A spreadsheet quotes a cell that holds a line break.
CELL_OR_LINE = re.compile(r'^"(?=(?:[^"\n]|"")*+\n)((?:[^"]|"")*+)"$|^.+', re.MULTILINE)


class Line(NamedTuple):
    number: int
    text: str

    @property
    def cleaned(self) -> str:
        return "\n".join(map(clean_line, self.text.strip().split("\n")))


def lines_of(text: str) -> Iterator[Line]:
    number, position = 1, 0
    for found in CELL_OR_LINE.finditer(text):
        number, position = number + text.count("\n", position, found.start()), found.start()
        line = found[1].replace('""', '"') if found[1] else found[0]
        if not is_blank(line):
            yield Line(number, line)


def has_title(lines: Sequence[Line]) -> bool:
    return _is_list(lines[1:]) and lines[0].text.rstrip().endswith(":") and not LIST_MARK.match(lines[0].text)


def without_list_marks(lines: Sequence[Line]) -> list[Line]:
    """A selection often misses the first mark."""
    if not _is_list(lines) and not _is_list(lines[1:]):
        return list(lines)
    marks = (LIST_MARK.match(line.text) for line in lines)
    return [Line(line.number, line.text[mark.end() if mark else 0 :]) for line, mark in zip(lines, marks, strict=True)]


def has_columns(lines: Sequence[Line]) -> bool:
    """An empty cell still leaves its tab, except at the very end."""
    return len(lines) > 1 and all("\t" in line.text for line in lines[:-1]) and any(map(_has_two_cells, lines))


def _has_two_cells(line: Line) -> bool:
    return "\t" in line.text.strip()


def _is_list(lines: Sequence[Line]) -> bool:
    return len(lines) > 1 and all(LIST_MARK.match(line.text) for line in lines)
