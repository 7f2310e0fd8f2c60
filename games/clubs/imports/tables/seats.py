"""Who played in one row, and what the row says of each."""

import re
from contextlib import suppress
from dataclasses import replace

from django.utils.translation import gettext as _

from cards.toolkit.spreadsheets.grids import Line
from cards.toolkit.spreadsheets.reading import heading_key
from cards.toolkit.text import clean_line
from games.clubs.imports.drafts import Draft, Seat, Tier
from games.clubs.imports.tables import cells
from games.clubs.imports.tables.figures import Absent, FigureReader
from games.clubs.imports.tables.headings import Role
from games.clubs.imports.tables.layouts import OWN_COLUMNS, Column, Layout, Slot, same_owner
from games.clubs.imports.tables.names import NameReader
from games.clubs.imports.tables.remarks import Remarks
from games.clubs.rules.names import name_key

PLAIN_NUMBER = re.compile(r"[-+−]?[0-9]+(?:\s[0-9]{3})*(?:[.,][0-9]+)?")
EXPORTED_GUEST = re.compile(r"(invite|guest) [0-9]+")


class SeatReader:
    def __init__(self, layout: Layout, lines: list[Line], remarks: Remarks) -> None:
        self.layout, self.remarks, self.is_export = layout, remarks, layout.is_export
        self.figures, self.names = FigureReader(layout, remarks), NameReader(layout, lines, remarks)
        self.own, self.guest, self.won = layout.of(*OWN_COLUMNS), layout.one(Role.GUEST), layout.one(Role.WON)
        self.winners = [slot for slot in layout.slots if slot.names.role == Role.WINNER]
        self.slots = [slot for slot in layout.slots if slot not in self.winners]
        self.own_names = {column: self.names.heading_names(column) for column in self.own}
        self.partners = layout.of(Role.PARTNER) if self.slots else []
        self.partners_have_rows = self._partners_have_rows(lines)
        self.comments = [] if self.is_export else [c for c in layout.of(Role.IGNORED) if not c.is_chosen]
        self.is_mirrored = self._is_mirrored(lines)
        self.slots = self.slots[:1] if self.is_mirrored else self.slots
        self.a_play_each = self._has_a_play_on_each_row(lines)
        self.shared = self._shared_figures() if self.a_play_each else {}
        self.lists_winners = not self.a_play_each or self._lists_winners(lines)

    def _is_mirrored(self, lines: list[Line]) -> bool:
        """Each duel is there twice, once for each player."""
        if [slot.names.role for slot in self.slots[1:]] != [Role.OPPONENT]:
            return False
        date = self.layout.one(Role.DATE)
        one, other = (slot.names.place for slot in self.slots)
        duels = {(date and line.at(date.place), name_key(line.at(one)), name_key(line.at(other))) for line in lines}
        return all((day, second, first) in duels for day, first, second in duels)

    def _partners_have_rows(self, lines: list[Line]) -> bool:
        if not self.partners:
            return False
        pairs = {
            (name_key(self.names.text(line, self.slots[0].names)), name_key(partner))
            for line in lines
            for column in self.partners
            for partner in self.names.split(line, column)
        }
        return len(self.slots) == 1 and all((partner, player) in pairs for player, partner in pairs)

    def duel(self, line: Line) -> str:
        """What tells the two rows of a mirrored duel from the others."""
        return repr(sorted(name_key(line.at(s.names.place)) for s in self.layout.slots)) if self.is_mirrored else ""

    def _has_a_play_on_each_row(self, lines: list[Line]) -> bool:
        if self.own or len(self.slots) != 1 or self.names.have_scores:
            return True
        (slot,) = self.slots
        if (
            slot.names.role in {Role.PLACE, Role.RANKING, Role.LOSER, Role.OPPONENT}
            or "others" in slot.names.heading.kinds
        ):
            return True
        lists = [(line, count) for line in lines if (count := len(self.names.split(line, slot.names))) > 1]
        if self.winners:
            return 2 * len(lists) >= len(lines) or not (slot.figures or self._lists_winners(lines))
        figures = [*slot.figures.get(Role.SCORE, ()), *slot.figures.get(Role.RANK, ())]
        return any(_several(line.at(column.place), count) for line, count in lists for column in figures)

    def _shared_figures(self) -> dict[Role, Column]:
        """One « Score » or « Résultat » for the whole row, which names nobody."""
        if len(self.layout.slots) < 2:
            return {}
        single = {role: found[0] for role in (Role.SCORE, Role.WON) if len(found := self.layout.of(role)) == 1}
        return {role: c for role, c in single.items() if not any(same_owner(c, s.names) for s in self.layout.slots)}

    def _lists_winners(self, lines: list[Line]) -> bool:
        """Whether the winner is also among the players, so that another name is a slip."""
        if self.own or not self.winners or sum(slot.names.role == Role.SIDE for slot in self.slots) > 1:
            return True
        column = self.winners[0].names

        def keys(line: Line, among: list[Column]) -> set[str]:
            return {name_key(name).partition(" ")[0] for each in among for name in self.names.split(line, each)}

        players = [*(slot.names for slot in self.slots), *self.layout.of(Role.TEAM)]
        return any(keys(line, [column]) & keys(line, players) or self._pointed_at(line, column) for line in lines)

    def _pointed_at(self, line: Line, column: Column) -> list[Slot]:
        """The columns that a winner's cell names, as in « Équipe 2 »."""
        said = heading_key(line.at(column.place))
        return [slot for slot in self.slots if said and said in _spellings(slot)]

    def seat_in(self, line: Line, column: Column) -> list[Seat]:
        """In a column that is one play."""
        seats = self._named(self.slots[0], line) if line.at(column.place) else []
        try:
            for seat in seats:
                self.figures.read_own(seat, line, column)
                seat.team = line.number if len(seats) > 1 else None
        except Absent:
            return []
        return seats

    def fill(self, draft: Draft, line: Line) -> None:
        by_slot = [(slot, self._seats(slot, line)) for slot in self.slots]
        seats: dict[str, Seat] = {}
        for slot, found in by_slot:
            for seat in found:
                known = seats.setdefault(name_key(seat.name) or str(id(seat)), seat)
                if known is not seat and (bool(known.rank), known.tier) == (bool(seat.rank), seat.tier):
                    self.remarks.fault(
                        line, slot.names, _("« %(name)s » figure deux fois dans cette partie."), name=seat.name
                    )
                _merge(known, seat)
        draft.seats = [*seats.values(), *self._own_seats(line)]
        if not self.a_play_each and len(draft.seats) == 1:
            try:
                self.figures.read_comments(draft.seats[0], line, self.comments)
            except Absent:
                draft.seats = []
        if self.a_play_each:
            for slot in self.winners:
                for pointed in self._pointed_at(line, slot.names):
                    for seat in next(found for each, found in by_slot if each is pointed):
                        seat.won = True
            self.crown(draft, line)
            self._share(draft, line, [found for _slot, found in by_slot if found])

    def _own_seats(self, line: Line) -> list[Seat]:
        seats: dict[str, Seat] = {}
        for column, names in self.own_names.items():
            for name in names:
                seat = Seat(name, row=line.number, team=column.player if names[1:] else None)
                with suppress(Absent):
                    self.figures.read_own(seat, line, column)
                    _merge(seats.setdefault(name_key(seat.name), seat), seat)
        if any(seat.score is not None for seat in seats.values()):
            for column in (each for each in self.own if cells.word_of(line.at(each.place)) in cells.TICKS):
                self.remarks.fault(line, column, _("« %(value)s » n’est pas un score."))
        if self.own and self.won:
            with suppress(Absent):
                for seat in seats.values():
                    self.figures.read(seat, Role.WON, line.at(self.won.place), line, self.won)
        return list(seats.values())

    def _named(self, slot: Slot, line: Line) -> list[Seat]:
        seats = self.names.seats(line, slot.names)
        told = (line.at(c.place) for role, found in slot.figures.items() for c in found if role not in self.shared)
        is_needed = not self.a_play_each or any(cells.word_of(text) not in cells.NOTHING | {"0"} for text in told)
        if is_needed and not self.names.text(line, slot.names):
            self.remarks.fault(line, slot.names, _("cette cellule est vide."))
        return seats

    def _seats(self, slot: Slot, line: Line) -> list[Seat]:
        role, seats, present = slot.names.role, self._named(slot, line), []
        for index, seat in enumerate(seats):
            if role == Role.PLACE:
                seat.rank = self._place_of(slot.names)
            elif role == Role.RANKING:
                seat.rank = seat.rank or index + 1
            elif role == Role.LOSER:
                seat.tier = Tier.FORFEITED if "forfeit" in slot.names.heading.kinds else seat.tier or Tier.LOST
            with suppress(Absent):
                self._read_figures(seat, slot, line, index, len(seats))
                present.append(seat)
        if slot.side or (len(seats) > 1 and self._are_a_team(slot, line, len(seats))):
            for seat in present:
                seat.team = seat.team or slot.side or (line.number, slot.names.place)
        elif len(seats) > 1 and role in {Role.PLACE, Role.WINNER, Role.LOSER} and self._place_is_shared_by_a_team(slot):
            for seat in present:
                seat.team = (line.number, slot.names.place)
        return self._with_partners(present, line) if self.partners and slot is self.slots[0] else present

    def _with_partners(self, seats: list[Seat], line: Line) -> list[Seat]:
        partners = [seat for column in self.partners for seat in self.names.seats(line, column)]
        if not seats or not partners:
            return seats
        team = frozenset(name_key(seat.name) for seat in (*seats, *partners))
        for seat in seats:
            seat.team = team
        return seats if self.partners_have_rows else [*seats, *(replace(seats[0], name=p.name) for p in partners)]

    def _place_is_shared_by_a_team(self, slot: Slot) -> bool:
        return "team" in slot.names.heading.kinds or self._together() == "team"

    def _place_of(self, column: Column) -> int:
        whose = column.heading.whose
        return int(whose) if whose.isdecimal() else 1 + self.layout.of(Role.WINNER, Role.PLACE).index(column)

    def _are_a_team(self, slot: Slot, line: Line, count: int) -> bool:
        """Several names against other such cells, with one score for them all."""
        rivals = [each for each in self.slots if each.names.role in {Role.PLAYER, Role.OPPONENT}]
        if slot not in rivals and self.a_play_each:
            return False
        if self.a_play_each and (len(rivals) < 2 or self.names.have_scores or "others" in slot.names.heading.kinds):
            return False
        if any(
            _several(line.at(c.place), count) for c in slot.figures.get(Role.SCORE, ()) if c not in self.shared.values()
        ):
            return False
        note = _("Les noms d’une même cellule forment une équipe (ligne %(row)d).")
        self.remarks.note("team", line.number, note)
        return True

    def _together(self) -> str:
        if "together" not in self.remarks.noted:
            options = {"tie": _("sont ex æquo"), "team": _("forment une équipe")}
            label = _("Plusieurs noms à la même place")
            answer = self.layout.choices.pick("together", label, options, "tie")
            self.remarks.note("together", 0, "%(label)s %(answer)s.", label=label, answer=options[answer])
        return self.layout.choices.settings["together"].value

    def _read_figures(self, seat: Seat, slot: Slot, line: Line, index: int, count: int) -> None:
        for role in (Role.RANK, Role.WON, Role.SCORE):
            for column in slot.figures.get(role, ()) if role not in self.shared else ():
                text = line.at(column.place)
                if count > 1 and role != Role.WON and (parts := _several(text, count)):
                    text = parts[index]
                elif count > 1 and role == Role.SCORE and re.search(r"[0-9] ?[-/]", text):
                    self.remarks.fault(line, column, _("« %(value)s » ne donne pas un score par joueur."))
                    continue
                self.figures.read(seat, role, text, line, column)
        for column in slot.figures.get(Role.TEAM, ()):
            if cells.word_of(text := line.at(column.place)) not in cells.NOTHING:
                seat.team = name_key(re.sub(r"[.,]0+$", "", text[:100]))
        is_marked = self.guest and cells.read_mark(line.at(self.guest.place))
        if is_marked or (self.is_export and not self.guest and EXPORTED_GUEST.fullmatch(name_key(seat.name))):
            seat.name = ""

    def crown(self, draft: Draft, line: Line) -> None:
        """Applies the cells that name winners, once the play's seats are known."""
        for slot in self.winners:
            text = line.at(slot.names.place)
            word, key = cells.word_of(text), name_key(text[:200])
            named = [seat for seat in draft.seats if key and key in {name_key(seat.name), seat.team}]
            if self.a_play_each and self._pointed_at(line, slot.names):
                continue
            if not named and (word in cells.DRAWS or word in cells.NOBODY or word in cells.EVERYONE):
                for seat in draft.seats:
                    seat.drew, seat.won = word in cells.DRAWS, word in cells.EVERYONE
            elif named and name_key(named[0].name) != key:
                for seat in named:
                    seat.won = True
            elif text:
                for winner in self._seats(slot, line):
                    self._crown_one(draft, replace(winner, won=True), line, slot.names)

    def _crown_one(self, draft: Draft, winner: Seat, line: Line, column: Column) -> None:
        key = name_key(winner.name)
        same = [seat for seat in draft.seats if name_key(seat.name) == key]
        if not same and self.lists_winners:
            same = [seat for seat in draft.seats if name_key(seat.name).partition(" ")[0] == key]
        if len(same) == 1:
            _merge(same[0], winner)
        elif self.lists_winners:
            self.remarks.fault(line, column, _("« %(name)s » n’est pas parmi les joueurs."), name=winner.name)
        else:
            if any(s.names.role == Role.PLAYER and "others" not in s.names.heading.kinds for s in self.slots):
                note = _("Le gagnant ne figure jamais parmi les joueurs : il leur est ajouté (ligne %(row)d).")
                self.remarks.note("added", line.number, note)
            draft.seats.insert(sum(bool(seat.won) for seat in draft.seats), winner)

    def _share(self, draft: Draft, line: Line, sides: list[list[Seat]]) -> None:
        winners = [seat for seat in draft.seats if seat.won]
        if winners and not self.lists_winners:
            sides = [winners, *sides]
        for role, column in self.shared.items():
            text = line.at(column.place)
            if cells.word_of(text) in cells.NOTHING or not sides:
                continue
            groups = next((g for g in (sides, [[s] for side in sides for s in side]) if _several(text, len(g))), None)
            with suppress(Absent):
                if cells.word_of(text) in cells.DRAWS:
                    self._give([draft.seats], Role.WON, [text], line, column)
                elif groups:
                    self._give(groups, Role.SCORE, _several(text, len(groups)) or [], line, column)
                elif role == Role.SCORE and not PLAIN_NUMBER.fullmatch(cells.bare_number(text)):
                    self.remarks.fault(line, column, _("« %(value)s » ne donne pas un score par joueur."))
                elif self.winners or self.slots[0].names.role in {Role.PLACE, Role.RANKING}:
                    first = winners or [seat for seat in draft.seats if seat.rank == 1]
                    self._give([first if role == Role.SCORE else []], role, [text], line, column)
                else:
                    self._give_outcome(draft, sides, role, line, column)

    def _give_outcome(self, draft: Draft, sides: list[list[Seat]], role: Role, line: Line, column: Column) -> None:
        is_duel = any(slot.names.role in {Role.OPPONENT, Role.SIDE} for slot in self.slots)
        text, has_mark = line.at(column.place), bool(self.won)
        if role == Role.SCORE and is_duel and not has_mark:
            self.remarks.fault(line, column, _("« %(value)s » ne donne pas un score par joueur."))
            return
        label = _("À qui se rapporte la colonne « %(column)s » ?") % {"column": column}
        options = {"everyone": _("À tous les joueurs, qui coopèrent")} | (
            {"first": _("Au premier nommé")} if has_mark else {}
        )
        if not is_duel and self.layout.choices.pick("outcome", label, options) != "first":
            draft.cooperative = True
            self._give([draft.seats], role, [text], line, column)
        elif role == Role.WON:
            self._give(sides[:1], role, [text], line, column)
            for seat in sides[1] if len(sides) == 2 and sides[0][0].won is False else ():
                seat.won = True

    def _give(self, groups: list[list[Seat]], role: Role, texts: list[str], line: Line, column: Column) -> None:
        for group, text in zip(groups, texts, strict=True):
            for seat in group:
                self.figures.read(seat, role, clean_line(text), line, column)


def _spellings(slot: Slot) -> set[str]:
    heading = slot.names.heading
    return {heading_key(slot.names.text), heading_key(heading.rest), heading.whose, slot.side}


def _several(text: str, count: int) -> list[str] | None:
    return None if PLAIN_NUMBER.fullmatch(text) else cells.split_scores(text, count)


def _merge(seat: Seat, more: Seat) -> None:
    """Two columns speak of one player."""
    seat.score = more.score if seat.score is None else seat.score
    seat.rank, seat.won, seat.team = seat.rank or more.rank, more.won or seat.won, seat.team or more.team
    seat.tier = max(seat.tier, more.tier)
