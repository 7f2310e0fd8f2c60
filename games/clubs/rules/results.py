"""Who beat whom in one play."""

import datetime
import math
import re
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

MOST_PLAYERS = 100


class Report(NamedTuple):
    """What someone wrote down about one player."""

    won: bool = False
    score: float | None = None
    rank: int | None = None
    team: Hashable | None = None


class Finish(NamedTuple):
    """How one player finished. Places are shared as 1, 1, 3, and a team takes one place."""

    place: int
    won: bool
    score: float | None = None
    team: int | None = None


class Line(NamedTuple):
    """One seat of a recorded play. An anonymous guest has no `player`."""

    player: int | None
    place: int
    won: bool
    team: int | None = None
    details: Mapping[str, int] | None = None


@dataclass(frozen=True)
class Result:
    id: int
    day: datetime.date
    title: int
    lines: tuple[Line, ...]
    cooperative: bool = False
    time: datetime.time | None = None
    label: str = ""

    @property
    def sides(self) -> list[list[Line]]:
        """Each team, and each player who has none."""
        sides: dict[int, list[Line]] = {}
        for index, line in enumerate(self.lines):
            sides.setdefault(-1 - index if line.team is None else line.team, []).append(line)
        return list(sides.values())

    @property
    def is_contest(self) -> bool:
        """Solo and cooperative plays give neither points nor ratings."""
        return not self.cooperative and len(self.sides) > 1

    def opponents_of(self, line: Line) -> list[Line]:
        return [other for other in self.lines if other is not line and (line.team is None or other.team != line.team)]


def rating_order(result: Result, players: Mapping[int, str], titles: Mapping[int, str]) -> tuple[Any, ...]:
    """By date, then by what the play holds. Names stand in for ids, which depend on the order of entry."""
    label = [part.zfill(12) if part.isdigit() else part for part in re.split(r"(\d+)", result.label)]
    sides = [sorted((line.place, players.get(line.player or 0, ""), line.won) for line in s) for s in result.sides]
    return result.day, result.time or datetime.time(), label, titles[result.title], sorted(sides), result.cooperative


def finishes(
    reports: Sequence[Report], *, lowest_wins: bool = False, scores_first: bool = False, crown_best: bool = False
) -> list[Finish]:
    """Named winners come first. Ranks, then scores, order the rest; whoever has neither shares the last place.

    `scores_first` lets ranks only break ties. `crown_best` makes the first place win when no winner is named.
    """
    side_of = [("alone", index) if each.team is None else ("team", each.team) for index, each in enumerate(reports)]
    members: dict[Hashable, list[Report]] = {}
    for side, report in zip(side_of, reports, strict=True):
        members.setdefault(side, []).append(report)
    shared = {side: _shared_report(team, lowest_wins) for side, team in members.items()}
    merits = {side: _merit(report, lowest_wins, scores_first) for side, report in shared.items()}
    ordered = sorted(merits.values())
    crowned = crown_best and not any(report.won for report in reports)
    teams = {side: number for number, side in enumerate((s for s in members if len(members[s]) > 1), 1)}
    found = []
    for side, report in zip(side_of, reports, strict=True):
        place = 1 + ordered.index(merits[side])
        score = shared[side].score if report.score is None else report.score
        found.append(Finish(place, shared[side].won or (crowned and place == 1), score, teams.get(side)))
    return found


def _shared_report(team: Sequence[Report], lowest_wins: bool) -> Report:
    scores = [report.score for report in team if report.score is not None]
    return Report(
        won=any(report.won for report in team),
        score=(min if lowest_wins else max)(scores, default=None),
        rank=min((report.rank for report in team if report.rank), default=None),
    )


def _merit(report: Report, lowest_wins: bool, scores_first: bool) -> tuple[float, float, float]:
    """The smaller, the better."""
    if report.won:
        return 0, 0, 0
    rank = report.rank or math.inf
    score = math.inf if report.score is None else report.score if lowest_wins else -report.score
    if scores_first:
        return 1, score, rank
    return 1, rank, 0 if report.rank else score
