"""Reads a table of results: one row for each player of each play."""

import datetime
import re
from collections.abc import Collection
from dataclasses import dataclass, field
from itertools import pairwise

from django.utils.translation import gettext as _

from cards.toolkit.refusals import Fault, Refusal
from cards.toolkit.spreadsheets.reading import Row, Table, read_table
from cards.toolkit.text import clean_line, fold
from games.clubs.imports.history import (
    MOST_FAULTS,
    FilePlay,
    History,
    Name,
    Skipped,
    day_first_note,
    describe,
    table_key,
)
from games.clubs.models import Source
from games.clubs.models.plays import LONGEST_LABEL
from games.clubs.rules.dates import Reading, read_date
from games.clubs.rules.names import LONGEST_PLAYER_NAME, LONGEST_TITLE, name_key
from games.clubs.rules.results import MOST_PLAYERS, Finish, Report, finishes
from games.clubs.rules.scores import read_rank, read_score

COLUMNS = {
    "date": ["jour", "day", "date de la partie", "play date"],
    "jeu": ["game", "jeux", "nom du jeu"],
    "partie": ["play", "n° de partie", "n° partie", "no partie", "numéro de partie", "match"],
    "table": ["n° de table", "n° table"],
    "joueur": ["player", "joueuse", "joueurs", "nom du joueur", "player name"],
    "prénom": ["first name"],
    "nom": ["name", "last name"],
    "score": ["scores", "points"],
    "rang": ["rank", "place", "classement", "position"],
}
REQUIRED: list[str | tuple[str, ...]] = ["date", "jeu", ("joueur", "prénom", "nom"), ("score", "rang")]
# Each narrows down the one before.
PLAY_COLUMNS = ("date", "jeu", "partie", "table")
TOTAL = re.compile(r"(sous.)?tota(l|ux)\b")
NOTHING = {"", "-", "–", "—", "?", "/", "na", "n/a", "nan", "null", "none", "nc"}
ACCOUNTING_MINUS = re.compile(r"\(([0-9.,\s]+)\)|([0-9.,\s]+)-")
GROUPED = re.compile(r"[-+]?[1-9][0-9]{0,2}([.,])[0-9]{3}(?:\1[0-9]{3})*(?!\1)(?:[.,][0-9]+)?")


@dataclass
class _Group:
    title: str
    label: str
    day: datetime.date
    times: list[datetime.time] = field(default_factory=list)
    blank_rows: list[Row] = field(default_factory=list)
    seats: dict[str, tuple[str, Report]] = field(default_factory=dict)


def read_spreadsheet(content: bytes) -> History:
    table = read_table(content, columns=COLUMNS, required=REQUIRED)
    if "joueur" not in table.columns:
        table.columns["joueur"] = table.columns.get("prénom") or table.columns["nom"]
        table.rows = [Row(r.number, {**r.cells, "joueur": f"{r['prénom']} {r['nom']}".strip()}) for r in table.rows]
    return _Reader(table).read()


class _Reader:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.history = History(Source.TABLE, notes=list(table.notes))
        self.faults: list[Fault] = []
        self.groups: dict[str, _Group] = {}
        self.noted: set[str] = set()

    def read(self) -> History:
        dates = {text: read_date(text) for text in {row["date"] for row in self.table.rows}}
        rows = self._result_rows(dates)
        month_first = self._is_month_first(rows, dates)
        for row in rows:
            reading = dates[row["date"]]
            day = reading and (reading.month_first if month_first else reading.day_first)
            if reading and day:
                self._add(row, day, reading.at)
            elif not row["date"]:
                self._fault(row, "date", _("cette cellule est vide."))
            else:
                self._fault(row, "date", _("« %(value)s » n’est pas une date. Écrivez par exemple 25/03/2024."))
        if self.faults:
            raise Refusal(self.faults)
        for key, group in self.groups.items():
            self._finish(key, group)
        return self.history

    def _result_rows(self, dates: dict[str, Reading | None]) -> list[Row]:
        """Without totals and footnotes, and with merged cells filled in."""
        rows: list[Row] = []
        written_once = set(PLAY_COLUMNS) - _repeated_columns(self.table.rows)
        for row in self.table.rows:
            is_total = any(TOTAL.match(fold(row[name])) for name in ("date", "jeu", "joueur"))
            is_aside = not dates[row["date"]] and (is_total or not (row["joueur"] or row["jeu"]))
            if is_aside or (is_total and TOTAL.fullmatch(fold(row["joueur"]).rstrip(" :"))):
                self._note("aside", row, _("Ligne %(row)d laissée de côté : ce n’est pas un résultat."), each=True)
            else:
                merged = written_once if row["date"] or row["jeu"] else PLAY_COLUMNS
                rows.append(self._filled_in(row, rows[-1], merged) if rows else row)
        return rows

    def _filled_in(self, row: Row, above: Row, merged: Collection[str]) -> Row:
        """Nothing carries over into another day, or another game."""
        cells = dict(row.cells)
        for name in PLAY_COLUMNS:
            if not row[name] and above[name] and name in merged:
                cells[name] = above[name]
                note = _("Une date, un jeu ou une partie laissés vides reprennent ceux du dessus (ligne %(row)d).")
                self._note("merged", row, note)
            elif row[name] != above[name]:
                break
        return Row(row.number, cells)

    def _is_month_first(self, rows: list[Row], dates: dict[str, Reading | None]) -> bool:
        """Day first, unless some date can only be month first and none can only be day first."""
        read = [(row, reading) for row in rows if (reading := dates[row["date"]])]
        american = next((row for row, reading in read if not reading.day_first), None)
        if american and all(reading.month_first for _row, reading in read):
            note = _("Les dates sont lues mois d’abord, à cause de « %(value)s » (ligne %(row)d).")
            self._note("order", american, note, value=american["date"])
            return True
        for row, (day, other, _time) in read:
            if day and other and day != other:
                self.history.notes.append(day_first_note(row["date"], day))
                break
        return False

    def _add(self, row: Row, day: datetime.date, time: datetime.time | None) -> None:
        title, player = self._name(row, "jeu", LONGEST_TITLE), self._name(row, "joueur", LONGEST_PLAYER_NAME)
        label, rank = _label(row), self._rank(row)
        report = Report(score=self._score(row, needed=rank is None), rank=rank)
        if not title or not player:
            return
        key = table_key(day, title, label, time)
        group = self.groups.setdefault(key, _Group(title, label, day))
        if name_key(player) in group.seats:
            reason = _("« %(value)s » figure deux fois dans cette partie. Distinguez-les par la colonne « partie ».")
            self._fault(row, "joueur", reason)
        group.seats[name_key(player)] = (player, report)
        group.times += [time] if time else []
        group.blank_rows += [row] if report == Report() else []

    def _name(self, row: Row, column: str, longest: int) -> str:
        name = clean_line(row[column])
        if not name:
            self._fault(row, column, _("cette cellule est vide."))
        elif len(name) > longest:
            self._fault(row, column, _("ce nom dépasse %(count)d caractères."), count=longest)
        return name

    def _rank(self, row: Row) -> int | None:
        rank = read_rank(row["rang"])
        if rank is None and row["rang"].lower() not in NOTHING:
            self._fault(row, "rang", _("« %(value)s » n’est pas un rang. Écrivez 1, 2, 3…"))
        return rank or None

    def _score(self, row: Row, *, needed: bool) -> float | None:
        typed = re.sub(r"(?i) ?(?:pts?|points?|pv|vp)\.?$", "", row["score"])
        if typed.lower() in NOTHING:
            return None
        if negative := ACCOUNTING_MINUS.fullmatch(typed):
            typed = f"-{negative[1] or negative[2]}"
        if grouped := GROUPED.fullmatch(typed):
            typed = typed.replace(grouped[1], "")
            note = _("Le score « %(value)s » (ligne %(row)d) et ses semblables sont lus en milliers : %(read)s.")
            self._note("thousands", row, note, value=row["score"], read=typed)
        score = read_score(typed)
        if score is None and needed:
            self._fault(row, "score", _("« %(value)s » n’est pas un score."))
        elif score is None:
            note = _("Ligne %(row)d : le score « %(value)s » est illisible, seul le rang est gardé.")
            self._note("score", row, note, each=True, value=row["score"][:40])
        return score

    def _finish(self, key: str, group: _Group) -> None:
        names, reports = zip(*group.seats.values(), strict=True)
        where = describe(group.day, group.title, group.label)
        if len(reports) > MOST_PLAYERS:
            self.history.skipped.append(Skipped(where, _("plus de %(count)d joueurs") % {"count": MOST_PLAYERS}))
        elif all(report == Report() for report in reports):
            self.history.skipped.append(Skipped(where, _("ni score ni rang")))
        else:
            for row in group.blank_rows:
                self._note("blank", row, _("Sans score ni rang, un joueur est classé dernier (ligne %(row)d)."))
            ends = _finishes(reports)
            seats = [(Name(name), end) for name, end in zip(names, ends, strict=True)]
            time = min(group.times, default=None)
            self.history.plays.append(FilePlay(key, Name(group.title), group.day, time, [*seats], group.label))

    def _fault(self, row: Row, column: str, reason: str, **values: object) -> None:
        place = _("Ligne %(row)d, colonne « %(column)s » :") % {"row": row.number, "column": column}
        message = f"{place} {reason % {'value': clean_line(row[column])[:60], **values}}"
        self.faults.append(Fault("invalid", message, row.number, self.table.columns[column]))
        if len(self.faults) >= MOST_FAULTS:
            raise Refusal(self.faults)

    def _note(self, kind: str, row: Row, note: str, *, each: bool = False, **values: object) -> None:
        if kind not in self.noted or (each and len(self.history.notes) < MOST_FAULTS):
            self.noted.add(kind)
            self.history.notes.append(note % {"row": row.number, **values})


def _repeated_columns(rows: list[Row]) -> set[str]:
    """Where the file writes a value again from row to row, an empty cell is no merged one."""
    repeated = set()
    for above, row in pairwise(rows):
        for name in PLAY_COLUMNS:
            if row[name] and row[name] != above[name]:
                break
            if row[name]:
                repeated.add(name)
    return repeated


def _label(row: Row) -> str:
    """A spreadsheet turns 01 into 1, and some programs 1 into 1.0."""
    parts = (
        re.sub(r"^0*([0-9]+)(?:[.,]0+)?$", r"\1", clean_line(row[name])[:LONGEST_LABEL]) for name in ("partie", "table")
    )
    return " · ".join(filter(None, parts))[:LONGEST_LABEL]


def _finishes(reports: tuple[Report, ...]) -> list[Finish]:
    """Ranks decide, unless they are too few to say who won. Alone, any rank but the first is a defeat."""
    ranks = [report.rank for report in reports]
    scores_first = 1 not in ranks and None in ranks and all(report.score is not None for report in reports)
    return finishes(reports, scores_first=scores_first, crown_best=len(ranks) > 1 or ranks[0] in {None, 1})
