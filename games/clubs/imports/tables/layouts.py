"""Gives each column of a table its role: by its heading, then by what it holds, unless the organiser has chosen."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import islice, pairwise

from django.utils.translation import gettext as _

from cards.toolkit.spreadsheets.reading import heading_key
from cards.toolkit.text import clean_line
from games.clubs.imports.choices import Choices, key_for
from games.clubs.imports.tables import cells
from games.clubs.imports.tables.headings import Fit, Heading, Role, read_heading, role_labels
from games.clubs.imports.tables.sections import Section
from games.clubs.rules.dates import read_date
from games.clubs.rules.names import name_key

NAMES = (Role.PLAYER, Role.OPPONENT, Role.SIDE, Role.PLACE, Role.RANKING, Role.WINNER, Role.LOSER)
OWN_COLUMNS = (Role.PLAYER_SCORES, Role.PLAYER_RANKS)
FULL_NAME = (Role.FIRST_NAME, Role.LAST_NAME)
FIGURES = (Role.SCORE, Role.RANK, Role.WON, Role.TEAM)
ONE_OF_EACH = (Role.DATE, Role.TIME, Role.GAME, Role.PLAY, Role.TABLE, Role.FIRST_NAME, Role.LAST_NAME)
SAMPLE = 200


def column_key(heading: str, occurrence: int = 1) -> str:
    return key_for("role", f"{heading} {occurrence}")


def position_key(number: int) -> str:
    return f"role:{number}"


@dataclass(eq=False)
class Column:
    place: int
    text: str
    key: str
    heading: Heading
    sample: list[str]
    role: Role
    is_chosen: bool = False

    def __str__(self) -> str:
        return self.text or _("colonne %(number)d") % {"number": self.place + 1}

    @property
    def player(self) -> str:
        """Whose results a player's own column holds."""
        return (self.heading.rest if self.heading.fit else "") or re.sub(
            r"(?i) ?\((pts?|points?|scores?)\)", "", self.text
        )

    def mostly(self, test: Callable[[str], object]) -> bool:
        return 2 * sum(bool(test(cell)) for cell in self.sample) > len(self.sample)

    @property
    def holds_results(self) -> bool:
        return bool(self.sample) and 4 * sum(map(cells.is_result, self.sample)) >= len(self.sample)

    @property
    def holds_marks(self) -> bool:
        return self.mostly(lambda cell: cells.read_mark(cell) is not None or cells.word_of(cell) in cells.DRAWS)

    @property
    def holds_outcomes(self) -> bool:
        return self.mostly(cells.is_outcome) and (self.holds_draws or any(map(_is_mark, self.sample)))

    @property
    def holds_draws(self) -> bool:
        return self.mostly(lambda cell: cells.word_of(cell) in cells.DRAWS)

    @property
    def names(self) -> set[str]:
        return {name_key(name) for cell in self.sample for name in cells.split_names(cell)}

    @property
    def holds_names(self) -> bool:
        return self.mostly(lambda cell: not cells.is_result(cell) and any(map(str.isalpha, cell)))


@dataclass
class Slot:
    """A column of names, with the columns that speak of them."""

    names: Column
    figures: dict[Role, list[Column]] = field(default_factory=dict)
    side: str = ""
    """Those of one side are a team."""


class Layout:
    def __init__(self, section: Section, choices: Choices) -> None:
        self.section, self.choices = section, choices
        self.columns = list(_columns(section))
        self.derived: list[Column] = []
        self.repeated: Column | None = None
        for column in self.columns:
            self._by_content(column)
        self._take_choices()
        self._leave_side_tables()
        self._find_date()
        self._find_players()
        self._keep_the_best()
        self._find_plays()
        self.slots = self._slots()

    def of(self, *roles: Role) -> list[Column]:
        return [column for column in self.columns if column.role in roles]

    def one(self, role: Role) -> Column | None:
        return next(iter(self.of(role)), None)

    def _guessed(self, *roles: Role) -> list[Column]:
        return [column for column in self.of(*roles) if not column.is_chosen]

    @property
    def unknown(self) -> list[Column]:
        return [column for column in self._guessed(Role.IGNORED) if not column.heading.fit]

    @property
    def has_names(self) -> bool:
        if self.of(Role.PLAY_SCORES):
            roles = [slot.names.role for slot in self.slots]
            return len(roles) == 1 and roles[0] in {Role.PLAYER, Role.FIRST_NAME, Role.LAST_NAME, Role.SIDE}
        return bool(self.slots or self.of(*OWN_COLUMNS))

    @property
    def has_results(self) -> bool:
        told = (Role.SCORE, Role.RANK, Role.WON, Role.PLAY_SCORES, Role.PLACE, Role.RANKING, Role.WINNER, Role.LOSER)
        return bool(self.of(*told, *OWN_COLUMNS)) or self.has_scores_in_names

    @property
    def has_scores_in_names(self) -> bool:
        """« Zoé 41, Noé 38 », and not « Élève 1, Élève 2 »."""
        found = [
            cells.NAME_AND_SCORE.fullmatch(name[:100])
            for column in self.of(*NAMES)
            for cell in column.sample[:20]
            for name in cells.split_names(cell)
        ]
        scored = [each for each in found if each]
        is_listed = len(self.slots) > 1 or len(found) > sum(len(c.sample[:20]) for c in self.of(*NAMES))
        varied = len({name_key(each[1]) for each in scored}) > 1
        return not self.of(Role.SCORE) and is_listed and varied and 4 * len(scored) > 3 * len(found)

    @property
    def is_export(self) -> bool:
        headings = {heading_key(column.text) for column in self.columns}
        return bool(self.of(Role.ORIGIN)) or {"partie", "rang", "victoire", "equipe", "cooperative"} <= headings

    def _by_content(self, column: Column) -> None:
        role, heading = column.role, column.heading
        if role == Role.WINNER and self._points_to_columns(column):
            return
        if role == Role.WINNER and (not column.sample or (column.holds_outcomes and not column.holds_draws)):
            column.role = Role.WON
        elif role == Role.SCORE and column.mostly(cells.has_scored_names):
            self._take_as_players(column)
        elif role == Role.SCORE and "result" in heading.kinds and "score" not in heading.kinds:
            if column.mostly(cells.is_ordinal):
                column.role = Role.RANK
            elif column.holds_outcomes and not column.mostly(str.isdecimal):
                column.role = Role.WON
            elif column.holds_names:
                column.role = self._role_of_named_result(column)
        elif role == Role.RANK and heading.whose.isdecimal() and column.holds_names:
            column.role = Role.PLACE
        elif role == Role.PLACE and column.holds_marks:
            column.role = Role.WON if heading.whose == "1" else Role.IGNORED
        elif role == Role.IGNORED and heading.whose.isdecimal() and column.holds_names:
            column.role = Role.PLACE
        elif role == Role.TEAM and heading.whose and "player" not in heading.kinds and column.holds_names:
            column.role = Role.SIDE
        elif role in {Role.COOPERATIVE, Role.GUEST} and not column.holds_marks:
            column.role = Role.IGNORED
        elif role in {*NAMES, *FULL_NAME, Role.PARTNER} and heading.fit < Fit.USUAL:
            if column.mostly(lambda cell: cells.read_number(cell) is not None or cells.read_mark(cell) is not None):
                column.role = Role.IGNORED
        elif role == Role.ORIGIN and not column.sample:
            column.role = Role.IGNORED

    def _take_as_players(self, scores: Column) -> None:
        """« Zoé 41, Noé 38 » names the players, as another column may do too."""
        listed = self.of(Role.PLAYER)
        rows = self.section.lines[:SAMPLE]
        names = ((name, line) for line in rows for c in listed for name in cells.split_names(line.at(c.place)))
        if all(name_key(name) in name_key(line.at(scores.place)) for name, line in names):
            self._drop(listed)
            scores.role = Role.PLAYER

    def _role_of_named_result(self, column: Column) -> Role:
        """« Résultat » holds the winner, the order of finish, or beside the scores a remark."""
        others = [other for other in self.of(*NAMES, *FULL_NAME, Role.TEAM) if other is not column]
        is_alone = not others and not any(other.holds_results for other in self.unknown)
        if column.mostly(cells.NAME_SEPARATOR.search if is_alone else re.compile(">").search):
            return Role.RANKING
        is_decided = any(other.heading.fit >= Fit.USUAL for other in self.of(Role.SCORE, Role.RANK))
        return Role.IGNORED if is_decided and not any(column.names & each.names for each in others) else Role.WINNER

    def _leave_side_tables(self) -> None:
        """Standings to the right of the results, past an empty column: each of the players, once."""
        for at in (at for at in range(2, len(self.columns) - 1) if self._follows_a_gap(at)):
            left, right = self.columns[:at], self.columns[at:]
            who = [column for column in right if column.role in {Role.PLAYER, *FULL_NAME} and column.holds_names]
            if len(who) != 1 or who[0].heading.whose or {c.text for c in right} <= {c.text for c in left}:
                continue
            seen = {name for column in left for name in (name_key(column.player), *column.names)}
            if len(names := who[0].names) == len(who[0].sample) and 2 * len(names & seen) > len(names):
                for column in (column for column in right if not column.is_chosen):
                    column.role, column.heading = Role.IGNORED, Heading(fit=Fit.WORDS)
                return

    def _follows_a_gap(self, at: int) -> bool:
        return self.columns[at].place > self.columns[at - 1].place + 1

    def _points_to_columns(self, winner: Column) -> bool:
        """It says « 2 » for « Joueur 2 »."""
        numbers = {other.heading.whose for other in self.columns if other.role in {Role.PLAYER, Role.TEAM}} - {""}
        said = set(map(cells.word_of, winner.sample))
        return winner.heading.whose == "winner" and bool(said & numbers - {"1"})

    def _take_choices(self) -> None:
        for column in self.columns:
            chosen = self.choices.given.get(position_key(column.place + 1)) or self.choices.said(column.key)
            if chosen in role_labels():
                column.role, column.is_chosen = Role(chosen), True

    def _find_date(self) -> None:
        """« Jour » may hold weekdays, and « Séance » dates."""
        if any(c.is_chosen or c.heading.fit == Fit.EXACT or c.mostly(read_date) for c in self.of(Role.DATE)):
            return
        others = self._guessed(Role.DATE, Role.TIME, Role.ROUND, Role.PLAY) + self.unknown
        if dated := next((column for column in others if column.mostly(cells.is_day)), None):
            for column in self._guessed(Role.DATE):
                column.role = Role.IGNORED
            dated.role = Role.DATE

    def _find_players(self) -> None:
        for column in self._guessed(Role.FIRST_NAME, Role.LAST_NAME, Role.PLAYER, Role.OPPONENT, Role.LOSER):
            is_spare = column.role == Role.PLAYER and (column.heading.whose or column.heading.fit == Fit.EXACT)
            if not column.sample and self.section.lines and not is_spare and not self._is_one_of_pairs(column):
                column.role = Role.IGNORED
        self._drop_other_names()
        self._drop_names_of_own_columns()
        self._find_partners()
        for role in (Role.LAST_NAME, Role.FIRST_NAME):
            if len(same := self._guessed(role)) > 1 and not self.of(Role.PLAYER) and len(self.of(*FIGURES)) > 1:
                for column in same:
                    column.role = Role.PLAYER
        numbered = [column for column in self._guessed(Role.PLAYER) if "ordinal" in column.heading.kinds]
        if len(numbered) == 1:
            numbered[0].role = Role.IGNORED  # « Premier joueur »: who started.
        if not self.of(Role.PLAYER, Role.FIRST_NAME, Role.LAST_NAME, Role.SIDE):
            self._find_own_columns()
        if not self.of(Role.FIRST_NAME, Role.LAST_NAME, *OWN_COLUMNS):
            for column in self._guessed(Role.RANK):
                if column.holds_names and (not self.of(Role.PLAYER) or column.mostly(cells.NAME_SEPARATOR.search)):
                    column.role = Role.RANKING
        if not self.of(Role.PLAYER, Role.FIRST_NAME, Role.LAST_NAME, *OWN_COLUMNS):
            for column in self._guessed(Role.TEAM):
                column.role = Role.SIDE
        elif self.of(Role.PLAYER):
            for column in self._guessed(Role.SIDE):
                column.role = Role.TEAM

    def _drop_names_of_own_columns(self) -> None:
        """Beside a column for each player, « Joueurs » counts or repeats them, and « Qui commence » is one of them."""
        own = {name_key(column.text) for column in self.unknown if column.holds_results}
        if len(own) > 1 and self.of(Role.DATE) and not any(c.heading.fit >= Fit.USUAL for c in self.of(*FIGURES)):
            listed = self._guessed(Role.PLAYER)
            self._drop([c for c in listed if c.mostly(str.isdecimal) or 2 * len(c.names & own) > len(c.names)])

    def _find_partners(self) -> None:
        """A row for each team: its name, its players and its one result."""
        players, teams = self.of(Role.PLAYER), self.of(Role.TEAM)
        has_one_result = max(len(self.of(role)) for role in (Role.SCORE, Role.RANK, Role.WON)) == 1
        is_numbered = len(players) == len(self.of(*NAMES)) and all(column.heading.whose for column in players)
        if len(teams) == 1 and not teams[0].heading.whose and has_one_result and is_numbered:
            for column in (column for column in players[1:] if not column.is_chosen):
                column.role = Role.PARTNER
        elif len(self.of(Role.PLAYER) or self.of(*FULL_NAME)[:1]) != 1:
            self._drop(self._guessed(Role.PARTNER))

    def _is_one_of_pairs(self, column: Column) -> bool:
        """Nom, Score, Nom, Score…"""
        return len(self.of(Role.SCORE)) > 1 and sum(other.text == column.text for other in self.columns) > 1

    def _drop_other_names(self) -> None:
        """« Pseudo », beside « Joueur » or « Prénom », is the same person."""
        single = [
            column
            for column in self.of(Role.PLAYER, Role.FIRST_NAME, Role.LAST_NAME)
            if not column.heading.whose and "others" not in column.heading.kinds
            if not column.mostly(cells.SURE_SEPARATOR.search)
        ]
        has_a_score_each = max(Counter(column.heading.fit for column in self.of(Role.SCORE)).values(), default=0) > 1
        if any(column.heading.fit >= Fit.USUAL for column in single) and not has_a_score_each:
            others = (c for c in single if c.role == Role.PLAYER and c.heading.fit < Fit.USUAL and not c.is_chosen)
            self._drop(list(others))

    def _find_own_columns(self) -> None:
        """With no column of names, two or more columns of numbers under unknown words are players."""
        if any(cells.day_in(column.text) for column in self.unknown):
            if first := next((column for column in self.unknown if column.holds_names), None):
                first.role = Role.PLAYER
            return
        has_winner = bool(self.of(Role.WINNER))
        ranked = [
            (a, b) for a, b in pairwise(self.columns) if b.role == Role.RANK and not (b.heading.rest or a.heading.fit)
        ]
        for scores, ranks in ranked if ranked[1:] else ():
            ranks.heading = ranks.heading._replace(rest=scores.player)  # Zoé, Rang, Noé, Rang…
        found = [
            column
            for column in self.columns
            if not column.is_chosen and self._may_be_a_player(column)
            if column.holds_results or (has_winner and column.mostly(lambda cell: cells.word_of(cell) in cells.TICKS))
        ]
        self.derived = [column for column in found if self._is_derived(column, found)]
        found = [column for column in found if column not in self.derived]
        if len(found) + len(self.of(*OWN_COLUMNS)) > 1:
            for column in found:
                is_rank = column.role == Role.RANK or column.mostly(cells.is_ordinal)
                column.role = Role.PLAYER_RANKS if is_rank else Role.PLAYER_SCORES
        if self.of(*OWN_COLUMNS):
            for column in self._guessed(*FIGURES, Role.ROUND):
                is_outcome = column.role == Role.WON and column.sample and not column.holds_results
                column.role = column.role if is_outcome else Role.IGNORED

    def _may_be_a_player(self, column: Column) -> bool:
        heading = column.heading
        if not column.text or column.role == Role.DATE:
            return False
        if name_key(column.text) in self.choices.players or not heading.fit:
            return True
        if heading.role in {Role.SCORE, Role.RANK}:
            return bool(heading.rest) and "total" not in heading.kinds
        if heading.role in {Role.PLAYER, Role.GUEST, Role.SIDE, Role.TEAM}:
            return bool(heading.rest or heading.whose) or heading.role == Role.GUEST
        # Victoire is also a first name.
        return heading_key(column.text) == "victoire" and not column.holds_marks

    def _is_derived(self, column: Column, among: list[Column]) -> bool:
        """It counts the rows, or it is their sum, or under « Max » their best score."""
        if name_key(column.text) in self.choices.players or len(among) < 3:
            return False
        rows = []
        for line in self.section.lines[:20]:
            if (own := cells.read_number(line.at(column.place))) is not None:
                others = (cells.read_number(line.at(other.place)) for other in among if other is not column)
                rows.append((own, [number for number in others if number is not None]))
        if heading_key(column.text) == "max" and len(rows) > 1:
            return all(others and own == max(others) for own, others in rows)
        adds_up = all(len(others) > 1 and own == sum(others) for own, others in rows) and any(r[0] > 9 for r in rows)
        counts = len(rows) > 4 and all(own == number for number, (own, _others) in enumerate(rows, 1))
        return counts or (len(rows) > 2 and adds_up)

    def _keep_the_best(self) -> None:
        """Of two columns with one role, the chosen or the better named is read."""
        if self.of(Role.PLAYER):
            self._drop(self._guessed(Role.FIRST_NAME, Role.LAST_NAME))
        named = [column for column in self.of(*NAMES) if column.role not in {Role.WINNER, Role.LOSER}]
        if any(column.heading.fit > Fit.LOOSE for column in named):
            loose = (c for c in named if c.heading.fit == Fit.LOOSE and c.role != Role.RANKING)
            self._drop([column for column in loose if not column.heading.whose and not column.is_chosen])
        if self.of(Role.FIRST_NAME, Role.LAST_NAME) and self.of(Role.PLACE, Role.RANKING):
            self._drop(self._guessed(Role.FIRST_NAME, Role.LAST_NAME))
        several = len(self.of(*NAMES)) > 1 + (len(self.of(Role.PLAYER)) == len(self.of(Role.WINNER)) == 1)
        for role in (*ONE_OF_EACH, *(() if several else FIGURES)):
            columns = sorted(self.of(role), key=lambda c: (not c.is_chosen, not c.sample, -c.heading.fit))
            if len(columns) < 2 or (role == Role.SCORE and columns[1].is_chosen):
                self._drop([column for column in columns[1:] if not column.is_chosen])
                continue
            best, second = columns[:2]
            if role == Role.SCORE and not best.is_chosen and best.heading.whose.isdecimal():
                best = next((c for c in columns if not c.heading.whose and not c.heading.rest), best)
            elif role == Role.SCORE and not best.is_chosen and best.heading.rest:
                best = next((column for column in columns if not column.heading.rest), best)
            is_tie = (best.is_chosen, best.heading.fit) == (second.is_chosen, second.heading.fit) and second.sample
            if is_tie and role == Role.SCORE and best.heading.fit < Fit.USUAL and best is columns[0]:
                self._drop(columns)
                continue
            if is_tie and best.heading.fit >= Fit.USUAL:
                self.repeated = second
            self._drop([column for column in columns if column is not best])

    def _drop(self, columns: list[Column]) -> None:
        for column in columns:
            column.role = Role.IGNORED

    def _find_plays(self) -> None:
        """A row for each player, and a column for each date, game or numbered play."""
        if len(self.of(*NAMES)) > 1 or not self.of(Role.PLAYER, Role.FIRST_NAME, Role.LAST_NAME):
            return
        if self.of(Role.DATE) and any(c.is_chosen or c.heading.fit >= Fit.USUAL for c in self.of(Role.SCORE)):
            return
        found = [column for column in self.columns if not column.is_chosen and self._is_a_play(column)]
        if any(column.holds_results for column in found):
            for column in found:
                column.role = Role.PLAY_SCORES
        if self.of(Role.PLAY_SCORES):
            self._drop(self._guessed(Role.SCORE, Role.RANK, Role.WON))

    def _is_a_play(self, column: Column) -> bool:
        heading = column.heading
        if cells.day_in(column.text) or (heading.role == Role.PLAY and heading.whose and not heading.rest):
            return True
        has_game = any(name_key(other.text) in self.choices.titles for other in self.columns)
        return has_game and not self.of(Role.GAME) and not heading.fit and column.holds_results

    def _slots(self) -> list[Slot]:
        names = self.of(*NAMES)
        if full_name := self.one(Role.FIRST_NAME) or self.one(Role.LAST_NAME):
            names.insert(0, full_name)
        slots = [Slot(c, side=(c.heading.whose or str(c)) if c.role == Role.SIDE else "") for c in names]
        seated = [slot for slot in slots if slot.names.role != Role.WINNER] if self.of(Role.PLAYER) else slots
        scores = self.of(Role.SCORE)
        if 1 < len(scores) < len(seated) == len(self.of(Role.PLAYER)) and not len(seated) % len(scores):
            # Four players and two scores: two teams of two.
            self._drop(self._guessed(Role.TEAM))
            for index, slot in enumerate(seated):
                team = index * len(scores) // len(seated)
                slot.side, slot.figures = str(team + 1), {Role.SCORE: [scores[team]]}
        for role in FIGURES if slots else ():
            figures = [] if any(role in slot.figures for slot in slots) else self.of(role)
            free = [c for c in figures if not any(same_owner(c, slot.names) for slot in slots)]
            for column in figures:
                if column not in free:
                    slot = next(slot for slot in slots if same_owner(column, slot.names))
                elif len(figures) == len(seated):
                    slot = seated[figures.index(column)]
                elif len(figures) == 1:
                    slot = seated[0]
                else:
                    slot = next((s for s in reversed(slots) if s.names.place < column.place), seated[0])
                if len(seated) > 1 and role in slot.figures and not column.is_chosen:
                    column.role = Role.IGNORED
                else:
                    slot.figures.setdefault(role, []).append(column)
        return slots


def _is_mark(cell: str) -> bool:
    return cells.read_mark(cell) is not None


def same_owner(figure: Column, names: Column) -> bool:
    whose = figure.heading.whose
    return whose == names.heading.whose != "" and not (figure.role == Role.WON and whose == "winner")


def _columns(section: Section) -> list[Column]:
    width = max(len(line.cells) for line in (section.header, *section.lines))
    width = len(section.header.cells) if section.grid.is_csv else width
    seen: Counter[str] = Counter()
    columns = []
    for place in range(width):
        text = clean_line(section.header.at(place)[:200])
        written = (cell for line in section.lines if (cell := line.at(place)) and cell not in cells.NOTHING)
        sample = [cell for cell in islice(written, SAMPLE) if cells.word_of(cell) not in cells.DITTO]
        if text or sample:
            seen[name_key(text)] += 1
            key = column_key(text, seen[name_key(text)]) if text else position_key(place + 1)
            heading = Heading(rest=text) if cells.day_in(text) else read_heading(text)
            columns.append(Column(place, text, key, heading, sample, heading.role))
    return columns
