"""What the reader of a table has to say, each time with its place."""

from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from cards.toolkit.refusals import Fault
from cards.toolkit.spreadsheets.grids import Line
from cards.toolkit.text import clean_line
from games.clubs.imports.history import MOST_FAULTS, History
from games.clubs.imports.tables.layouts import Column


class TooManyFaults(Exception):
    pass


@dataclass
class Remarks:
    history: History
    sheet: str = ""
    """Named only when the file has several."""
    is_turned: bool = False
    noted: set[str] = field(default_factory=set)

    def placed(self, sentence: str) -> str:
        return (
            _("Feuille « %(sheet)s » — %(what)s") % {"sheet": self.sheet, "what": sentence} if self.sheet else sentence
        )

    def fault(self, line: Line, column: Column, reason: str, **values: object) -> None:
        place = (
            _("Colonne %(row)d, ligne « %(column)s » :")
            if self.is_turned
            else _("Ligne %(row)d, colonne « %(column)s » :")
        )
        what = reason % {"value": clean_line(line.at(column.place)[:60]), **values}
        row, across = (column.place + 1, line.number) if self.is_turned else (line.number, column.place + 1)
        self.add(Fault("invalid", f"{place % {'row': line.number, 'column': column}} {what}", row, across))

    def add(self, fault: Fault) -> None:
        placed = Fault(fault.code, self.placed(fault.message), fault.row, fault.column)
        if placed not in self.history.faults[-1:]:
            self.history.faults.append(placed)
        if len(self.history.faults) >= MOST_FAULTS:
            raise TooManyFaults

    def note(self, kind: str, row: int, note: str, /, *, each: bool = False, **values: object) -> None:
        """Once for each kind, or with `each` until the list is long."""
        if kind not in self.noted or (each and len(self.history.notes) < MOST_FAULTS):
            self.noted.add(kind)
            self.history.notes.append(self.placed(note % {"row": row, **values}))

    def say(self, sentence: str) -> None:
        self.note(sentence, 0, "%(sentence)s", sentence=sentence)
