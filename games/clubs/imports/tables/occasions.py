"""When, and at what game: from a row's own cells, or else from its table's title, its tab, or the organiser."""

import datetime
import re
from collections.abc import Iterable
from functools import cache

from django.utils.translation import gettext as _

from cards.toolkit.text import clean_line
from games.clubs.imports.choices import key_for
from games.clubs.imports.history import History, day_first_note
from games.clubs.imports.tables import cells
from games.clubs.imports.tables.headings import Role, read_heading
from games.clubs.imports.tables.layouts import Layout
from games.clubs.rules.dates import Reading, read_date
from games.clubs.rules.names import name_key

YEARS = re.compile(r"(?<![0-9/.-])((?:19|20)[0-9]{2})(?: ?[-–/_] ?((?:19|20)?[0-9]{2}))?(?![0-9/])")
# In « 2025-2026 », August and what follows is in 2025.
FIRST_MONTH = 8
Moment = tuple[datetime.date, datetime.time | None]


def captions(layout: Layout) -> list[str]:
    """What is written above a table, the nearest first, then on its tab."""
    titles = (" ".join(filter(None, line.cells)) for line in reversed(layout.section.titles))
    return [clean_line(text[:300]) for text in (*titles, layout.section.grid.name) if text]


def day_of(layout: Layout) -> str:
    return next(filter(None, map(cells.day_in, captions(layout))), "")


def game_of(layout: Layout, *, among_tabs: bool, among_tables: bool) -> tuple[str, bool]:
    """The game that the table's captions name, and whether that is certain."""
    section, titles = layout.section, layout.choices.titles
    for line in section.titles:
        label, *values = [part for cell in line.cells if cell for part in re.split(r" ?: ?", cell[:300], maxsplit=1)]
        if read_heading(label).role == Role.GAME and not read_heading(label).rest and any(values):
            return cells.without_direction(next(filter(None, values))), True
    for text in captions(layout):
        if known := titles.get(name_key(cells.without_direction(text))) or titles.get(name_key(cells.game_in(text))):
            return known, True
    if among_tables and section.titles and (named := cells.game_in(captions(layout)[0])):
        return named, False
    return cells.game_in(section.grid.name) if among_tabs else "", False


def chosen_game(layout: Layout, *, among_tabs: bool, among_tables: bool) -> str:
    """For a table with no column of games. Empty while it is being asked."""
    choices, sheet = layout.choices, layout.section.grid.name
    named, is_certain = game_of(layout, among_tabs=among_tabs, among_tables=among_tables)
    given = choices.given.get("game", "")
    if among_tables and named:
        return named if is_certain else given or named
    own = key_for("game", sheet)
    if (among_tabs and named) or choices.said(own):
        label = _("Quel est le jeu de la feuille « %(sheet)s » ?") % {"sheet": sheet}
        return choices.pick(own, label, {}, named if is_certain else given or named, "--game NAME")
    label = _("Ce tableau ne nomme pas son jeu. Lequel est-ce ?")
    if named:
        # The game of an earlier file does not replace the one that this one names.
        return choices.pick("named-game", _("Jeu"), {}, given or named)
    return choices.pick("game", label, {}, flag="--game NAME")


class Calendar:
    """Reads a file's dates, all in one order of day and month."""

    def __init__(self, history: History, texts: Iterable[tuple[int, str]]) -> None:
        self.history, self.choices = history, history.choices
        self.reading = cache(_reading)
        self.month_first = self._is_month_first([(row, t, r) for row, t in texts if (r := self.reading(t))])

    def _is_month_first(self, read: list[tuple[int, str, Reading]]) -> bool:
        """Day first, unless some date can only be month first and none can only be day first."""
        american = next(((row, text) for row, text, reading in read if not reading.day_first), None)
        if american and all(reading.month_first for _row, _text, reading in read):
            note = _("Les dates sont lues mois d’abord, à cause de « %(value)s » (ligne %(row)d).")
            self.history.notes.append(note % {"row": american[0], "value": american[1]})
            return True
        unclear = next(((text, r[0]) for _row, text, r in read if r[0] and r[1] and r[0] != r[1]), None)
        if not unclear:
            return False
        if all(reading.month_first for _row, _text, reading in read):
            options = {"day-first": _("le jour, puis le mois"), "month-first": _("le mois, puis le jour")}
            label = _("« %(value)s » donne") % {"value": unclear[0]}
            if self.choices.pick("dates", label, options, "day-first") == "month-first":
                return True
        self.history.notes.append(day_first_note(*unclear))
        return False

    def moment(self, text: str, layout: Layout) -> Moment | None:
        if not (reading := self.reading(text)) or not (day := reading[self.month_first]):
            return None
        assert isinstance(day, datetime.date)
        if _lacks_year(text):
            first, last = self._years(text, layout)
            try:
                day = day.replace(year=first if day.month >= FIRST_MONTH else last)
            except ValueError:
                return None
        return day, reading.at

    def _years(self, text: str, layout: Layout) -> tuple[int, int]:
        written = next((found for caption in captions(layout) if (found := YEARS.search(caption))), None)
        if not written or self.choices.given.get("year"):
            label = _("« %(value)s » n’a pas d’année. Laquelle est-ce : 2025, ou 2025-2026 pour une année scolaire ?")
            if "year" not in self.choices.settings:
                self.choices.pick("year", label % {"value": text[:40]}, {}, flag="--year YEAR")
            setting = self.choices.settings["year"]
            if not (written := YEARS.fullmatch(setting.value)):
                self.choices.settings["year"] = setting._replace(value="")
                return 2024, 2024
        note = _("Les dates sans année sont lues en %(year)s.") % {"year": written[0]}
        if note not in self.history.notes:
            self.history.notes.append(note)
        return int(written[1]), int(written[1]) + bool(written[2])


def _lacks_year(text: str) -> bool:
    return cells.is_day(text) and cells.lacks_year(text)


def _reading(text: str) -> Reading | None:
    """A date with no year is read in a leap year, for a start."""
    return read_date(text) or read_date(f"{text} 2024" if _lacks_year(text) else cells.day_in(text))
