"""Reads the rows of one table into entries: an occasion, and those who played."""

import datetime
import re
from collections.abc import Iterator

from django.utils.translation import gettext as _

from cards.toolkit.spreadsheets.grids import Line
from cards.toolkit.text import clean_line
from games.clubs.imports.digests import read_origin
from games.clubs.imports.drafts import Draft
from games.clubs.imports.history import Skipped, describe
from games.clubs.imports.tables import cells, directions
from games.clubs.imports.tables.grouping import Entry
from games.clubs.imports.tables.headings import Fit, Role
from games.clubs.imports.tables.layouts import Column, Layout
from games.clubs.imports.tables.occasions import Calendar, captions, day_of
from games.clubs.imports.tables.remarks import Remarks
from games.clubs.imports.tables.rows import Row, RowReader, fill_in, number_blocks
from games.clubs.imports.tables.seats import SeatReader
from games.clubs.models.plays import LONGEST_LABEL
from games.clubs.rules.dates import read_date
from games.clubs.rules.names import LONGEST_TITLE, name_key


class EntryReader:
    def __init__(self, layout: Layout, remarks: Remarks, calendar: Calendar, game: str) -> None:
        self.layout, self.remarks, self.calendar, self.game = layout, remarks, calendar, game
        self.column = {role: column for role in Role if (column := layout.one(role))}
        self.plays, self.rounds = layout.of(Role.PLAY_SCORES), layout.of(Role.TIME, Role.ROUND)
        self.ignored, self.is_export, self.day = layout.of(Role.IGNORED), layout.is_export, day_of(layout)
        self.row_reader = RowReader(layout, remarks)
        rows = self.row_reader.rows()
        self.seats = SeatReader(layout, [row.line for row in rows if not row.is_bare], remarks)
        self.rows = fill_in(rows, remarks, a_play_each=self.seats.a_play_each)
        number_blocks(self.rows, layout.section.skipped)

    def entries(self) -> Iterator[Entry]:
        for row, below in zip(self.rows, [*self.rows[1:], None], strict=False):
            if row.is_bare:
                self._pass_over(row, below)
            elif self.plays:
                yield from self._across(row)
            elif draft := self._draft(row):
                self.seats.fill(draft, row.line)
                yield Entry(draft, row.line, self.seats, row.block, self._divider(row, draft))

    def won_low(self, titles: set[str]) -> set[str]:
        """Of these games, those of which a title, a heading or a footnote says so."""
        results = {row.line.number for row in self.rows if not row.is_bare}
        footnotes = (" ".join(line.cells).strip() for line in self.layout.section.lines if line.number not in results)
        headings = (column.text for column in self.layout.columns if column.role != Role.LOWEST)
        said = (*captions(self.layout), *footnotes, *headings)
        return directions.won_low(said, titles, self.layout.choices, lists_games=Role.GAME in self.column)

    def _pass_over(self, row: Row, below: Row | None) -> None:
        if (
            below
            and all(below.context.get(role) == text for role, text in row.context.items() if text)
            and not below.is_bare
        ):
            return
        moment = self.calendar.moment(row.context.get(Role.DATE, ""), self.layout)
        if moment and Role.GAME in self.column and row.line.at(self.column[Role.GAME].place):
            where = describe(moment[0], clean_line(row.context[Role.GAME][:LONGEST_TITLE]), _label(row))
            self.remarks.history.skipped.append(Skipped(where, _("aucun joueur")))
        else:
            self.row_reader.leave_aside(row.line)

    def _across(self, row: Row) -> Iterator[Entry]:
        for column in self.plays:
            if not (seats := self.seats.seat_in(row.line, column)):
                continue
            day = cells.day_in(column.text)
            rest = clean_line(column.text.replace(day, "")).strip("-–·:() ")
            game = "" if rest.isdigit() or Role.GAME in self.column else cells.game_in(rest)
            own = {Role.DATE: day, Role.GAME: game, Role.TABLE: "" if game else rest}
            context = row.context | {role: text for role, text in own.items() if text}
            if draft := self._draft(Row(row.line, context, False), column):
                draft.seats = seats
                yield Entry(draft, row.line, self.seats, divider=str(column.place))

    def _draft(self, row: Row, heading: Column | None = None) -> Draft | None:
        line, choices = row.line, self.layout.choices
        date = row.context.get(Role.DATE) or ("" if Role.DATE in self.column else self.day or self._asked_day())
        moment = self.calendar.moment(date, self.layout)
        if not moment and (column := self.column.get(Role.DATE) or heading):
            reason = _("« %(value)s » n’est pas une date. Écrivez par exemple 25/03/2024.")
            self.remarks.fault(line, column, reason if date else _("cette cellule est vide."), value=date[:60])
        written = clean_line(row.context.get(Role.GAME, ""))
        is_whole = self.is_export or name_key(written) in choices.titles
        title = (
            (written if is_whole else cells.without_direction(written)) or self.game or choices.given.get("game", "")
        )
        if Role.GAME in self.column and not title:
            self.remarks.fault(line, self.column[Role.GAME], _("cette cellule est vide."))
        elif Role.GAME in self.column and len(title) > LONGEST_TITLE:
            self.remarks.fault(
                line, self.column[Role.GAME], _("ce nom dépasse %(count)d caractères."), count=LONGEST_TITLE
            )
        if not moment or not title:
            return None
        draft = Draft(title[:LONGEST_TITLE].strip(), moment[0], time=moment[1], label=_label(row))
        if (self.seats.a_play_each or self.is_export) and not draft.time:
            draft.time = _time(self._cell(line, Role.TIME))
        draft.origin = read_origin(self._cell(line, Role.ORIGIN))
        draft.cooperative = bool(cells.read_mark(self._cell(line, Role.COOPERATIVE)))
        direction = self._cell(line, Role.LOWEST)
        said = (written, direction, *(line.at(column.place) for column in self.ignored))
        draft.lowest_wins = bool(cells.read_mark(direction)) or any(map(cells.says_lowest_wins, said))
        return draft

    def _asked_day(self) -> str:
        choices, label = self.layout.choices, _("Ce tableau n’a pas de date. Quel jour a-t-on joué ?")
        if not read_date(day := choices.pick("date", label, {}, flag="--date DAY")):
            choices.settings["date"] = choices.settings["date"]._replace(value="")
        return day

    def _divider(self, row: Row, draft: Draft) -> str:
        """Where each player fills in a form, its timestamp is not the play's."""
        parts = [self.seats.duel(row.line), *(row.line.at(column.place) for column in self.rounds)]
        if not self.seats.a_play_each and Role.DATE in self.column and self.column[Role.DATE].heading.fit < Fit.USUAL:
            parts, draft.time = [*parts, str(draft.time or "")], None
        return "" if self.is_export else "/".join(filter(None, parts))

    def _cell(self, line: Line, role: Role) -> str:
        return line.at(self.column[role].place) if role in self.column else ""


def _time(text: str) -> datetime.time | None:
    reading = text and (read_date(f"2000-01-01 {text}") or read_date(text))
    return reading.at if reading else None


def _label(row: Row) -> str:
    """A spreadsheet turns 01 into 1, and some programs 1 into 1.0."""
    texts = (
        clean_line(row.context.get(role, "")[: 4 * LONGEST_LABEL])[:LONGEST_LABEL] for role in (Role.PLAY, Role.TABLE)
    )
    return " · ".join(re.sub(r"^0*([0-9]+)(?:[.,]0+)?$", r"\1", text) for text in texts if text)[:LONGEST_LABEL]
