"""The rows of a table that hold results: without totals and footnotes, and with merged cells filled in."""

import re
from collections import defaultdict
from dataclasses import dataclass
from itertools import pairwise

from django.utils.translation import gettext as _

from cards.toolkit.spreadsheets.grids import Line
from cards.toolkit.spreadsheets.reading import extra_cells, failed_formula
from cards.toolkit.spreadsheets.workbooks import FormulaError
from games.clubs.imports.tables import cells
from games.clubs.imports.tables.headings import Role
from games.clubs.imports.tables.layouts import FIGURES, NAMES, OWN_COLUMNS, Layout
from games.clubs.imports.tables.remarks import Remarks
from games.clubs.rules.dates import read_date
from games.clubs.rules.names import name_key

# Each narrows down the one before.
CONTEXT = (Role.DATE, Role.GAME, Role.PLAY, Role.TABLE)
TOTAL = re.compile(r"(sous.?|sub.?)?tota(l|ux)\b")
TOTAL_ALONE = re.compile(rf"{TOTAL.pattern}( (de|du|des|la|of|the|general|soiree|jour|journee|points|partie|mois))*")


@dataclass(slots=True)
class Row:
    line: Line
    context: dict[Role, str]
    is_bare: bool
    """It holds a date or a game, and no result: a heading for the rows below, maybe."""
    block: int = 0
    """Changes at each blank row, total, or date written anew."""


class RowReader:
    def __init__(self, layout: Layout, remarks: Remarks) -> None:
        self.layout, self.remarks, self.is_export = layout, remarks, layout.is_export
        self.used = [column.place for column in layout.columns if column.role != Role.IGNORED]
        self.context = {role: column.place for role in CONTEXT if (column := layout.one(role))}
        self.names = [c.place for c in layout.of(*NAMES, Role.FIRST_NAME, Role.LAST_NAME)]
        self.own = [column.place for column in layout.of(*OWN_COLUMNS)]
        self.results = [*self.names, *self.own, *(c.place for c in layout.of(*FIGURES, Role.PLAY_SCORES))]
        self.sums: dict[int, float] = defaultdict(float)
        self.above: dict[int, str] = {}
        self.headings: dict[Role, str] = {}
        self.after_total = False
        self.count = 0

    def rows(self) -> list[Row]:
        return [row for line in self.layout.section.lines if (row := self._row(line))]

    def _row(self, line: Line) -> Row | None:
        if self._is_heading(line):
            return None
        section = self.layout.section
        if section.grid.is_csv and any(line.cells[len(section.header.cells) :]):
            self.remarks.add(extra_cells(line.number, len(section.header.cells) + 1))
            return None
        if not any(line.at(place) for place in self.used):
            return None
        line = line if self.is_export else self._without_dittos(line)
        context = self.headings | {role: line.at(place) for role, place in self.context.items()}
        is_bare = not any(line.at(place) for place in self.results)
        if is_bare and (day := cells.day_in(context.get(Role.DATE, ""))):
            context[Role.DATE] = day
        if self._is_aside(line, context, is_bare):
            self.leave_aside(line)
            return None
        if errors := [place for place in self.used if isinstance(line.at(place), FormulaError)]:
            self.remarks.add(failed_formula(line.number, errors[0] + 1, line.at(errors[0])))
            return None
        self.after_total, self.count = False, self.count + 1
        self.above.update((place, line.at(place)) for place in self.used if line.at(place) or place in self.results)
        for place in self.own:
            self.sums[place] += cells.read_number(line.at(place)) or 0
        return Row(line, context, is_bare)

    def leave_aside(self, line: Line) -> None:
        note = _("Ligne %(row)d laissée de côté : ce n’est pas un résultat.")
        self.remarks.note("aside", line.number, note, each=True)

    def _is_heading(self, line: Line) -> bool:
        """A date or one of the club's games, alone on its row, stands in for a column that the table lacks."""
        if Role.DATE in self.context and Role.GAME in self.context:
            return False
        text, *others = filter(None, line.cells)
        if not others and Role.DATE not in self.context and (day := cells.day_in(text)):
            self.headings[Role.DATE] = day
        elif not others and Role.GAME not in self.context and name_key(text[:200]) in self.layout.choices.titles:
            self.headings[Role.GAME] = text
        else:
            return False
        return True

    def _without_dittos(self, line: Line) -> Line:
        same = [place for place in self.used if cells.word_of(line.at(place)) in cells.DITTO]
        if not same:
            return line
        filled = list(line.cells)
        for place in same:
            if self.above.get(place):
                filled[place] = self.above[place]
            else:
                column = next(column for column in self.layout.columns if column.place == place)
                self.remarks.fault(line, column, _("« %(value)s » ne reprend rien : la cellule du dessus est vide."))
        return Line(line.number, filled)

    def _is_aside(self, line: Line, context: dict[Role, str], is_bare: bool) -> bool:
        date = line.at(self.context[Role.DATE]) if Role.DATE in self.context else ""
        is_dated = bool(date) and bool(cells.day_in(date) or read_date(date))
        places = [*self.context.values(), *self.names[:1]]
        labels = [cells.word_of(line.at(place)).rstrip(" :") for place in places]
        game = line.at(self.context[Role.GAME]) if self.own and Role.GAME in self.context else ""
        sums_up = cells.is_summary(game) and name_key(game[:200]) not in self.layout.choices.titles
        if sums_up or (not self.is_export and any(TOTAL_ALONE.fullmatch(label) for label in labels)):
            self.after_total = True
            return True
        if is_dated:
            return False
        first = next(place for place, cell in enumerate(line.cells) if cell)
        is_label = (date and first == self.context[Role.DATE]) or first not in self.used
        if (is_label and cells.SUMMARY.match(cells.word_of(line.cells[first]))) or any(
            TOTAL.match(label) or cells.SUMMARY.fullmatch(label) for label in labels
        ):
            self.after_total = True
            return True
        has_game = Role.GAME in self.context and bool(context[Role.GAME])
        if self.own and not is_bare:
            is_undated = bool(date) or (Role.DATE in self.context and not has_game)
            return (self.after_total and is_undated and len(date) != 1) or (not has_game and self._adds_up(line))
        return (
            not has_game
            and not any(line.at(place) for place in self.names)
            and (bool(date) or not line.at(self.context.get(Role.PLAY, len(line.cells))))
        )

    def _adds_up(self, line: Line) -> bool:
        """A total that nothing names."""
        numbers = ((cells.read_number(line.at(place)) or 0, self.sums[place]) for place in self.own)
        return self.count > 1 and all(abs(own - total) < 1e-6 for own, total in numbers)


def fill_in(rows: list[Row], remarks: Remarks, *, a_play_each: bool) -> list[Row]:
    """Nothing carries over into another day or another game, except a game that is written once for many days."""
    repeated = _repeated(rows)
    written_once = set(CONTEXT) - repeated
    lasting = not any(b.context.get(Role.GAME) == a.context.get(Role.GAME) != "" for a, b in pairwise(rows))
    filled: list[Row] = rows[:1]
    for written_above, row in pairwise(rows):
        above, context = filled[-1], dict(row.context)
        merged = written_once if context.get(Role.DATE) or context.get(Role.GAME) else set(CONTEXT)
        if a_play_each and not above.is_bare:
            merged = {Role.DATE, Role.GAME}
        is_same, is_anew = True, False
        for role in (role for role in CONTEXT if role in context and role in above.context):
            carries = role in merged and (is_same or (role == Role.GAME and lasting))
            if not context[role] and above.context[role] and carries:
                context[role] = above.context[role]
                note = _("Une date, un jeu ou une partie laissés vides reprennent ceux du dessus (ligne %(row)d).")
                remarks.note("merged", row.line.number, note)
            elif context[role] != above.context[role]:
                is_same = False
            elif context[role] and role in written_once and not written_above.context[role]:
                is_anew = True
        filled.append(Row(row.line, context, row.is_bare, above.block + (is_anew or above.is_bare)))
    return filled


def number_blocks(rows: list[Row], repeated_headers: set[int]) -> None:
    """A blank row after every row means nothing."""
    gaps = [
        row.line.number - above.line.number - sum(n in repeated_headers for n in _between(above, row))
        for above, row in pairwise(rows)
    ]
    usual, more = min(gaps, default=1), 0
    for row, gap in zip(rows[1:], gaps, strict=True):
        more += gap > usual
        row.block += more


def _between(above: Row, row: Row) -> range:
    return range(above.line.number + 1, min(row.line.number, above.line.number + 5))


def _repeated(rows: list[Row]) -> set[Role]:
    """Where the file writes a value again from row to row, an empty cell is no merged one."""
    repeated = set()
    for above, row in pairwise(rows):
        for role in CONTEXT:
            value = row.context.get(role)
            if value and value != above.context.get(role):
                break
            if value:
                repeated.add(role)
    return repeated
