"""Reads one player's score, rank or mark, and says what is wrong with it."""

import re

from django.utils.translation import gettext as _

from cards.toolkit.spreadsheets.grids import Line
from games.clubs.imports.drafts import Seat, Tier
from games.clubs.imports.tables import cells
from games.clubs.imports.tables.headings import Role
from games.clubs.imports.tables.layouts import OWN_COLUMNS, Column, Layout
from games.clubs.imports.tables.remarks import Remarks
from games.clubs.rules.scores import read_rank, read_score

DECIMAL = re.compile(r"[-+]?[0-9]*([.,])(?:[0-9]{1,2}|[0-9]{4,})|[-+]?0([.,])[0-9]+")
STARRED = re.compile(r"(?i)(.*[0-9]) ?(?:\*|★|⭐|🏆|\((?:g|v|w|gagn\w*|win\w*)\))")


class Absent(Exception):
    pass


class FigureReader:
    def __init__(self, layout: Layout, remarks: Remarks) -> None:
        self.remarks = remarks
        scores = (cell for c in layout.of(Role.SCORE, Role.PLAY_SCORES, *OWN_COLUMNS) for cell in c.sample)
        self.decimal_marks = {found[1] or found[2] for cell in scores if (found := DECIMAL.fullmatch(cell))}
        self.decimal_marks |= {".", ","} if layout.is_export else set()
        self.is_workbook = not layout.section.grid.is_csv

    def read(self, seat: Seat, role: Role, text: str, line: Line, column: Column) -> None:
        """Raises Absent."""
        word = cells.word_of(text)
        if word in cells.ABSENT:
            raise Absent
        if word in cells.FORFEIT:
            seat.tier = Tier.FORFEITED
        elif word in cells.NOTHING:
            seat.dashed |= word in cells.DASHES and role != Role.WON
        elif role == Role.SCORE:
            self._score(seat, text, line, column)
        elif role == Role.RANK:
            self._rank(seat, text, line, column)
        elif word in cells.DRAWS:
            seat.drew = True
        elif (won := cells.read_mark(text)) is not None:
            seat.won = won
        else:
            self.remarks.fault(line, column, _("« %(value)s » ne dit pas qui a gagné. Écrivez oui ou non."))

    def read_own(self, seat: Seat, line: Line, column: Column) -> None:
        """A cell that says both that someone played, and how. Raises Absent."""
        text = line.at(column.place)
        word = cells.word_of(text)
        if (word in cells.NOTHING and word != "?") or (word in cells.CROSSES and word != "0"):
            raise Absent
        if word in cells.WINS or word in cells.LOSSES or word in cells.DRAWS:
            self.read(seat, Role.WON, text, line, column)
        elif word not in cells.TICKS:
            is_rank = column.role == Role.PLAYER_RANKS or cells.is_ordinal(text)
            self.read(seat, Role.RANK if is_rank else Role.SCORE, text, line, column)

    def read_comments(self, seat: Seat, line: Line, columns: list[Column]) -> None:
        """« absente » or « forfait » as a remark on a player's row, or ticked in a column so headed. Raises Absent."""
        for column in (each for each in columns if line.at(each.place) and seat.rank is None):
            word, heading = cells.word_of(line.at(column.place)), cells.word_of(column.text).rstrip(" ?")
            mark = cells.read_mark(word)
            said = heading if mark else "abs" if mark is False and heading.startswith("presen") else word
            if said in cells.FORFEIT or (said in cells.ABSENT and not seat.score):
                note = _("La colonne « %(column)s » ne sert qu’à repérer les absences et les forfaits (ligne %(row)d).")
                self.remarks.note("comments", line.number, note, column=column)
                self.read(seat, Role.SCORE, said, line, column)

    def _rank(self, seat: Seat, text: str, line: Line, column: Column) -> None:
        if (rank := read_rank(text)) is None:
            self.remarks.fault(line, column, _("« %(value)s » n’est pas un rang. Écrivez 1, 2, 3…"))
        seat.rank = rank or None

    def _score(self, seat: Seat, text: str, line: Line, column: Column) -> None:
        if starred := STARRED.fullmatch(text[:100]):
            text, seat.won = starred[1], True
        typed = cells.bare_number(text).replace("½", ".5")
        if (grouped := cells.GROUPED.fullmatch(typed)) and not self._is_decimal(typed, grouped[1]):
            typed = typed.replace(grouped[1], "")
            note = _("Le score « %(value)s » (ligne %(row)d) et ses semblables sont lus en milliers : %(read)s.")
            self.remarks.note("thousands", line.number, note, value=text, read=typed)
        if (score := read_score(typed)) is not None:
            seat.score = score if seat.score is None else round(seat.score + score, 6)
        elif seat.rank is None:
            self.remarks.fault(line, column, _("« %(value)s » n’est pas un score."))
        else:
            note = _("Ligne %(row)d : le score « %(value)s » est illisible, seul le rang est gardé.")
            self.remarks.note("score", line.number, note, each=True, value=text[:40])

    def _is_decimal(self, typed: str, mark: str) -> bool:
        """« 1,125 » is, beside « 2,5 », and so is a workbook's own number."""
        is_number = self.is_workbook and mark == "." and not typed.endswith("0")
        return len(re.findall("[.,]", typed)) == 1 and (mark in self.decimal_marks or is_number)
