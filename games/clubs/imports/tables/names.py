"""The names in a cell."""

import re

from django.utils.translation import gettext as _

from cards.toolkit.spreadsheets.grids import Line
from cards.toolkit.text import clean_line
from games.clubs.imports.drafts import Seat, Tier
from games.clubs.imports.tables import cells
from games.clubs.imports.tables.headings import Role
from games.clubs.imports.tables.layouts import FIGURES, FULL_NAME, Column, Layout
from games.clubs.imports.tables.remarks import Remarks
from games.clubs.rules.names import LONGEST_PLAYER_NAME, name_key

REMARK = re.compile(r"(.+?) ?\(([^()]+)\)")
BARE_REMARK = re.compile(r"(?i)(.+?) (forfait|abandon|abs\.?|absente?|ex.?(?:ae|æ)quo)")
LAST_STOP = re.compile(r"(?<=[^\W\d_]{3})(?:\.| ?!+)$")
SPACES = re.compile(r"\s")
NUMBERED = re.compile(r"(?:^|\s)([0-9]{1,2})(?:[.)]|er|e) ")


class NameReader:
    def __init__(self, layout: Layout, lines: list[Line], remarks: Remarks) -> None:
        self.remarks, self.known, self.is_export = remarks, layout.choices.players, layout.is_export
        self.full_name = [column.place for role in FULL_NAME if (column := layout.one(role))]
        self.have_scores = not self.is_export and layout.has_scores_in_names
        is_one_name = [s.names.role in {Role.PLAYER, *FULL_NAME} and not _is_plural(s.names) for s in layout.slots] == [
            True
        ]
        self.separator = cells.SURE_SEPARATOR if is_one_name and not self.have_scores else cells.NAME_SEPARATOR
        if self._are_parted_by_spaces(layout, lines):
            self.separator = SPACES
            remarks.say(_("Dans la liste des joueurs, une espace sépare deux noms."))
        self.surnames_first = self._has_surnames_first(layout, lines)

    def _are_parted_by_spaces(self, layout: Layout, lines: list[Line]) -> bool:
        """« Zoé Noé Léa », of whom one is the winner on every row."""
        if sorted(slot.names.role for slot in layout.slots) != [Role.PLAYER, Role.WINNER] or layout.of(*FIGURES):
            return False
        (players,), (winner,) = layout.of(Role.PLAYER), layout.of(Role.WINNER)
        if not _is_plural(players) or any(map(cells.NAME_SEPARATOR.search, players.sample)):
            return False
        rows = [(name_key(line.at(winner.place)), name_key(line.at(players.place)).split()) for line in lines]
        return bool(rows) and all(len(names) > 1 and won in names for won, names in rows)

    def _has_surnames_first(self, layout: Layout, lines: list[Line]) -> bool:
        """« Roy, Zoé » is one person where a player is expected, and neither part is ever seen in another position."""
        columns = [slot.names for slot in layout.slots]
        if any(c.role not in {Role.PLAYER, Role.OPPONENT, *FULL_NAME, Role.WINNER} for c in columns):
            return False
        if self.have_scores or any(map(_is_plural, columns)):
            return False
        parts = [[name_key(part) for part in self.text(line, c)[:200].split(",")] for line in lines for c in columns]
        firsts, seconds, alone = ({p[i] for p in parts if len(p) == n} for i, n in ((0, 2), (1, 2), (0, 1)))
        if not firsts or any(len(each) > 2 for each in parts) or firsts & (seconds | alone | self.known):
            return False
        options = {"one": _("une personne : nom, prénom"), "two": _("deux personnes")}
        example = next(text for line in lines for c in columns if "," in (text := self.text(line, c)))
        label = _("« %(names)s » désigne") % {"names": example[:60]}
        answer = layout.choices.pick("commas", label, options, "one")
        self.remarks.note("commas", 0, "%(label)s %(answer)s.", label=label, answer=options[answer])
        return answer == "one"

    def text(self, line: Line, column: Column) -> str:
        if column.role in FULL_NAME:
            return " ".join(filter(None, map(line.at, self.full_name)))
        return line.at(column.place)

    def split(self, line: Line, column: Column) -> list[str]:
        text = self.text(line, column)
        if self.is_export or name_key(text[:200]) in self.known or (column.role in FULL_NAME and self.full_name[1:]):
            return [clean_line(text)] if text else []
        if cells.word_of(text) in cells.NO_NAME:
            return []
        if self.surnames_first and not cells.AND.search(text):
            return [clean_line(text)]
        if self.have_scores:
            text = re.sub(r"(?<=[0-9]),(?=[0-9])", ".", text)
        is_sentence = column.role == Role.WINNER or cells.AND.search(text)
        return cells.split_names(LAST_STOP.sub("", text) if is_sentence else text, self.separator)

    def heading_names(self, column: Column) -> list[str]:
        """A player's own column may be a pair's."""
        is_one = name_key(column.player) in self.known
        return [column.player] if is_one else cells.split_names(column.player, cells.AND)

    def seats(self, line: Line, column: Column) -> list[Seat]:
        seats = []
        for rank, name in self._ranked(line, column):
            seat = Seat(name, rank=rank, row=line.number)
            if not self.is_export and not self._take_remark(seat):
                continue
            if len(seat.name) > LONGEST_PLAYER_NAME:
                self.remarks.fault(line, column, _("ce nom dépasse %(count)d caractères."), count=LONGEST_PLAYER_NAME)
            elif not self.is_export and cells.word_of(seat.name) in cells.FORFEIT:
                self.remarks.fault(line, column, _("« %(value)s » ne dit pas qui. Écrivez « Zoé (forfait) »."))
            seats.append(seat)
        return seats

    def _ranked(self, line: Line, column: Column) -> list[tuple[int | None, str]]:
        """« Zoé > Noé = Léa », or « 1. Zoé 2. Noé »."""
        text = self.text(line, column)[: cells.LONGEST_CELL]
        if column.role == Role.RANKING and NUMBERED.match(text):
            parts = NUMBERED.split(text)[1:]
            places = zip(map(int, parts[::2]), parts[1::2], strict=True)
        elif column.role == Role.RANKING and re.search("[>=]", text):
            places = zip(range(1, len(text) + 2), re.split(">" if ">" in text else "[,;\n]", text), strict=False)
        else:
            return [(None, name) for name in self.split(line, column)]
        return [(rank, name) for rank, tied in places for name in cells.split_names(tied.replace("=", ","))]

    def _take_remark(self, seat: Seat) -> bool:
        """« Zoé 41 », « Léo (forfait) ». False for someone absent."""
        if self.have_scores and (scored := cells.NAME_AND_SCORE.fullmatch(seat.name[:100])):
            seat.name, seat.score = scored[1], cells.read_number(scored[2])
            note = _("Le nombre qui suit un nom est son score (ligne %(row)d).")
            self.remarks.note("named scores", seat.row, note)
        remark = REMARK.fullmatch(seat.name[:100]) or BARE_REMARK.fullmatch(seat.name[:100])
        word = cells.word_of(remark[2] if remark else seat.name)
        if remark and word in cells.FORFEIT:
            seat.name, seat.tier = remark[1], Tier.FORFEITED
        elif remark and word in {"ex aequo", "ex-aequo", "exaequo"}:
            seat.name = remark[1]
        return word not in cells.ABSENT


def _is_plural(column: Column) -> bool:
    return bool(re.search(r"s\b", column.text.lower()))
