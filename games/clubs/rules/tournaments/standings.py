"""An event's standings. They are computed from its results at every reading, so no correction leaves a trace."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal, NamedTuple

from games.clubs.rules.results import Line

Kind = Literal["played", "bye", "forfeit", "absent"]
NOTHING = Fraction(0)


class TableResult(NamedTuple):
    """`lines` are empty until it has a result. A line alone is a win by forfeit."""

    lines: tuple[Line, ...] = ()
    forfeits: tuple[int, ...] = ()


class RoundResult(NamedTuple):
    tables: tuple[TableResult, ...]
    byes: tuple[int, ...] = ()
    is_final: bool = False


class Mark(NamedTuple):
    """One player's round. `duels` give, for each opponent, 1 if beaten, ½ if tied and 0 otherwise."""

    kind: Kind
    points: Fraction = NOTHING
    duels: tuple[tuple[int | None, Fraction], ...] = ()
    won: bool = False


@dataclass
class Standing:
    player: int
    marks: list[Mark] = field(default_factory=list)
    rank: int = 0
    points: Fraction = NOTHING
    opponents: Fraction = NOTHING
    """Buchholz: the points of those met, averaged at each table."""
    beaten: Fraction = NOTHING
    """Sonneborn-Berger: the same, counting only those beaten, and half of those tied."""
    final_place: int | None = None

    @property
    def wins(self) -> int:
        return sum(mark.won for mark in self.marks)

    @property
    def took_part(self) -> bool:
        return any(mark.kind in {"played", "bye"} for mark in self.marks)


def standings(players: Sequence[int], rounds: Sequence[RoundResult], *, win: int) -> list[Standing]:
    """By the final, then points, opponents, opponents beaten and wins. Equals share a rank, in the order given.

    A table gives `win` points times the share of its opponents that one beats, whatever its size. A bye is a win
    against nobody, which adds nothing to the opponents' points. The final gives no points.
    """
    rows = {player: Standing(player) for player in players}
    for marks in (_marks(each, win) for each in rounds if not each.is_final):
        for row in rows.values():
            row.marks.append(marks.get(row.player, Mark("absent")))
            row.points += row.marks[-1].points
    points: dict[int | None, Fraction] = {player: row.points for player, row in rows.items()}
    for row in rows.values():
        for mark in row.marks:
            for opponent, share in mark.duels:
                row.opponents += points.get(opponent, NOTHING) / len(mark.duels)
                row.beaten += share * points.get(opponent, NOTHING) / len(mark.duels)
    for table in (table for each in rounds if each.is_final for table in each.tables if table.lines):
        places = {line.player: 1 + sum(o.place < line.place for o in table.lines) for line in table.lines}
        for row in rows.values():
            row.final_place = len(places) + 1 if row.player in table.forfeits else places.get(row.player)

    def merit(row: Standing) -> tuple[Fraction | int, ...]:
        return row.final_place is None, row.final_place or 0, -row.points, -row.opponents, -row.beaten, -row.wins

    ordered = sorted(rows.values(), key=merit)
    for index, row in enumerate(ordered):
        row.rank = ordered[index - 1].rank if index and merit(ordered[index - 1]) == merit(row) else index + 1
    return ordered


def _marks(played: RoundResult, win: int) -> dict[int | None, Mark]:
    bye = Mark("bye", Fraction(win), won=True)
    marks: dict[int | None, Mark] = dict.fromkeys(played.byes, bye)
    for table in played.tables:
        marks |= dict.fromkeys(table.forfeits, Mark("forfeit"))
        for line in table.lines:
            rivals = [o for o in table.lines if o is not line and (line.team is None or o.team != line.team)]
            duels = tuple((o.player, Fraction(1 + (o.place > line.place) - (o.place < line.place), 2)) for o in rivals)
            shares = [share for _opponent, share in duels]
            won = all(shares) and 1 in shares
            marks[line.player] = Mark("played", win * sum(shares, NOTHING) / len(shares), duels, won) if duels else bye
    return marks
