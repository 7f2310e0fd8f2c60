"""Finds the tables of a sheet: their titles, their header on one row or two, and their rows."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import zip_longest

from cards.toolkit.spreadsheets.grids import Grid, Line
from cards.toolkit.spreadsheets.limits import HEADER_WITHIN, MOST_COLUMNS
from cards.toolkit.spreadsheets.reading import heading_key
from games.clubs.imports.tables.cells import DASHES, is_day, is_result, read_number
from games.clubs.imports.tables.headings import Fit, Role, read_heading


@dataclass
class Section:
    grid: Grid
    titles: list[Line]
    header: Line
    lines: list[Line] = field(default_factory=list)
    skipped: set[int] = field(default_factory=set)
    """The rows that repeat the header."""
    is_turned: bool = False
    """Its plays were in columns: a line's number is a column's."""


def header_merit(cells: list[str]) -> int:
    """How much a row looks like a header. Zero for a title or a row of results."""
    filled = [cell for cell in cells if cell.strip()]
    if len(filled) < 2:
        return 0
    headings = [read_heading(cell) for cell in filled]
    days = [is_day(cell) for cell in filled]
    if any(heading.role == Role.DATE and day for heading, day in zip(headings, days[1:], strict=False)):
        return 0
    has_values = sum(days) == 1 or any(read_number(cell) is not None and not is_day(cell) for cell in filled)
    if has_values and all(heading.fit < Fit.USUAL for heading in headings):
        return 0
    roles = {h.role for h in headings if h.fit >= Fit.WORDS or (h.fit and not h.rest)} - {Role.IGNORED}
    return 1 + len(roles) + (Role.DATE in roles) + (sum(days) > 1)


def sections_of(grid: Grid) -> list[Section]:
    lines = [line for line in grid.lines if not _is_rule(line)]
    if not lines:
        return []
    is_turned = _is_turned(lines)
    if is_turned:
        columns = zip_longest(*(line.cells for line in lines if sum(map(bool, line.cells)) > 1), fillvalue="")
        lines = [Line(number, list(cells)) for number, cells in enumerate(columns, 1) if any(cells)]
    sections = list(_split(_first_section(grid, lines)))
    for section in sections:
        section.is_turned = is_turned
    return sections


def _is_rule(line: Line) -> bool:
    return all(not cell or (cell not in DASHES - {"---"} and not cell.strip("-:=_")) for cell in line.cells)


def _is_turned(lines: list[Line]) -> bool:
    """The first column reads Date, Jeu, Zoé, Noé."""
    top = lines[:HEADER_WITHIN]
    dated = any(read_heading(line.at(0)).role == Role.DATE and is_day(line.at(1)) for line in top)
    return dated and len(lines) <= MOST_COLUMNS and all(header_merit(line.cells) < 3 for line in top)


def _first_section(grid: Grid, lines: list[Line]) -> Section:
    top = lines[:HEADER_WITHIN]
    merits = [header_merit(line.cells) for line in top]
    first_result = next((i for i, line in enumerate(top) if not merits[i] and sum(map(bool, line.cells)) > 2), len(top))
    if max(merits) < 3:
        merits[first_result:] = [0] * len(merits[first_result:])
    if not any(merits):
        width = max(len(line.cells) for line in lines)
        return Section(grid, [], Line(0, [""] * width), lines)
    at = max(range(len(top)), key=lambda i: (merits[i], merits[i] < 3 and sum(map(bool, top[i].cells)), -i))
    # The first of several headers, when a later one has more columns.
    at = next((i for i in range(at - 1) if merits[i] > 2 and i < first_result < at), at)
    if at and _is_subheader(top[at - 1], top[at]) and merits[at - 1] > 2:
        at -= 1
    if at + 1 < len(lines) and _is_subheader(lines[at], lines[at + 1]):
        return Section(grid, lines[:at], _joined(lines[at], lines[at + 1]), lines[at + 2 :])
    return Section(grid, lines[:at], lines[at], lines[at + 1 :])


def _is_subheader(upper: Line, lower: Line) -> bool:
    """Words under merged headings, or games under their dates."""
    pairs = list(zip_longest(upper.cells, lower.cells, fillvalue=""))
    under = [(above, below) for above, below in pairs if below]
    if len(under) < 2 or next(below for above, below in pairs if above or below):
        return False
    if any(read_number(below) is not None or is_day(below) for _above, below in under):
        return False
    if all(is_day(above) and not is_result(below) for above, below in under):
        return True
    return any(not above for above, _below in under)


def _joined(upper: Line, lower: Line) -> Line:
    cells, group = [], ""
    for above, below in zip_longest(upper.cells, lower.cells, fillvalue=""):
        group = above or group
        cells.append(f"{below} {group}".strip() if below else above)
    return Line(lower.number, cells)


def _split(section: Section) -> Iterator[Section]:
    """A header further down starts another table, with the title rows just above it."""
    lines, section.lines = section.lines, []
    known = {place: heading_key(cell) for place, cell in enumerate(section.header.cells) if _is_anchor(cell)}
    for line in lines:
        if not any(_repeats(line.at(place), key) for place, key in known.items()) or header_merit(line.cells) < 3:
            section.lines.append(line)
            continue
        titles: list[Line] = []
        while section.lines and sum(map(bool, section.lines[-1].cells)) == 1 and _is_title(section.lines[-1], known):
            titles.append(section.lines.pop())
        if not titles and line.cells == section.header.cells:
            section.skipped.add(line.number)
        else:
            yield section
            section = Section(section.grid, titles[::-1], line)
    yield section


def _is_anchor(cell: str) -> bool:
    heading = read_heading(cell)
    return heading.role in {Role.DATE, Role.GAME, Role.PLAYER, Role.LAST_NAME, Role.FIRST_NAME} and bool(heading.fit)


def _repeats(cell: str, key: str) -> bool:
    return cell[:1].lower() in {key[:1], '"'} and heading_key(cell) == key


def _is_title(line: Line, known: dict[int, str]) -> bool:
    """It starts its row, where a last player with no score would not."""
    return any(line.cells[: min(known) + 1])
