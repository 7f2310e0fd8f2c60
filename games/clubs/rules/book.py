"""A running account of plays. Stopping, storing and resuming it gives exactly what one pass gives."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from games.clubs.rules.points import Scale, points_for
from games.clubs.rules.ratings import Skill, skills_after
from games.clubs.rules.results import Line, Result

FORM_LENGTH = 5


class Form(StrEnum):
    WON = "won"
    MIDDLE = "middle"
    LAST = "last"


@dataclass(frozen=True)
class Counting:
    scale: Scale = field(default_factory=Scale)
    best_of: int = 0  # 0 counts every result
    rated: bool = True


@dataclass
class Tally:
    plays: int = 0
    wins: int = 0
    points: int = 0
    best: list[int] = field(default_factory=list)
    form: list[str] = field(default_factory=list)
    details: dict[str, list[int]] = field(default_factory=dict)  # name: [sum, number of plays that gave it]


@dataclass
class Book:
    tallies: dict[int, Tally] = field(default_factory=dict)
    skills: dict[int, Skill] = field(default_factory=dict)
    titles: dict[int, int] = field(default_factory=dict)  # how many plays of each game

    def enter(self, result: Result, counting: Counting) -> dict[int, Skill]:
        """Add the next play, and return the skills that it changed."""
        self.titles[result.title] = self.titles.get(result.title, 0) + 1
        for line in result.lines:
            if line.player:
                _count(self.tallies.setdefault(line.player, Tally()), result, line, counting)
        changed = skills_after(result, self.skills) if counting.rated and result.is_contest else {}
        self.skills.update(changed)
        return changed

    def dump(self) -> dict[str, Any]:
        tallies = [
            [player, t.plays, t.wins, t.points, t.best, t.form, t.details.copy()] for player, t in self.tallies.items()
        ]
        skills = [[player, *skill] for player, skill in self.skills.items()]
        return {"tallies": tallies, "skills": skills, "titles": list(self.titles.items())}

    @classmethod
    def load(cls, stored: Mapping[str, Any]) -> "Book":
        return cls(
            {player: Tally(*figures) for player, *figures in stored["tallies"]},
            {player: Skill(mu, sigma) for player, mu, sigma in stored["skills"]},
            dict(stored["titles"]),
        )


def form_of(result: Result, line: Line) -> Form:
    if line.won:
        return Form.WON
    beat_someone = result.is_contest and any(other.place > line.place for other in result.lines)
    return Form.MIDDLE if beat_someone else Form.LAST


def _count(tally: Tally, result: Result, line: Line, counting: Counting) -> None:
    # Lists are replaced, never changed, so that a dump made earlier stays as it was.
    points = points_for(result, line, counting.scale)
    tally.plays += 1
    tally.wins += line.won
    if counting.best_of:
        tally.best = sorted([*tally.best, points], reverse=True)[: counting.best_of]
        tally.points = sum(tally.best)
    else:
        tally.points += points
    tally.form = [*tally.form, form_of(result, line).value][-FORM_LENGTH:]
    for name, value in (line.details or {}).items():
        total, count = tally.details.get(name, (0, 0))
        tally.details[name] = [total + value, count + 1]


def league_ranks(tallies: Mapping[int, Tally], *, minimum_plays: int = 0) -> dict[int, int]:
    """Most points, then most wins; equals share a rank. Whoever has played too little has none."""
    merits = {player: (-t.points, -t.wins) for player, t in tallies.items() if t.plays >= minimum_plays}
    first: dict[tuple[int, int], int] = {}
    for rank, merit in enumerate(sorted(merits.values()), 1):
        first.setdefault(merit, rank)
    return {player: first[merit] for player, merit in merits.items()}
