"""Who beat whom in one play."""

import datetime
import math
import re
from collections import Counter
from collections.abc import Collection, Hashable, Mapping, Sequence
from dataclasses import dataclass
from itertools import permutations
from typing import Any, NamedTuple

MOST_PLAYERS = 100
Merit = tuple[float, float, float]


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
    """Named winners come first. A rank is a place, scores fill the places left, and whoever has neither is last.

    `scores_first` lets ranks only break ties. `crown_best` makes the first place win when no winner is named.
    """
    side_of, shared = _sides(reports)
    merits = _merits(shared, lowest_wins, scores_first)
    ordered = sorted(merits.values())
    crowned = crown_best and not any(report.won for report in reports)
    sizes = Counter(side_of)
    teams = {side: number for number, side in enumerate((s for s in sizes if sizes[s] > 1), 1)}
    individual = _has_individual_scores(side_of, reports)
    found = []
    for side, report in zip(side_of, reports, strict=True):
        place = 1 + ordered.index(merits[side])
        score = report.score if individual else shared[side].score
        found.append(Finish(place, shared[side].won or (crowned and place == 1), score, teams.get(side)))
    return found


def simplest_reports(ends: Sequence[Finish], *, lowest_wins: bool, crown_best: bool) -> list[Report]:
    """What gives these finishes again, with a winner or a rank only where the scores do not say it."""
    ties = {one.score for one, other in permutations(ends, 2) if one.score == other.score and one.place != other.place}

    def reports(*, stars: bool, ranked: Collection[float | None]) -> list[Report]:
        return [Report(stars and e.won, e.score, e.place if e.score in ranked else None, e.team) for e in ends]

    def is_enough(told: list[Report]) -> bool:
        again = finishes(told, lowest_wins=lowest_wins, crown_best=crown_best)
        return [end[:2] for end in again] == [end[:2] for end in ends]

    starred = (False, True) if any(end.score is not None for end in ends) else (True,)
    tries = (reports(stars=stars, ranked=ranked) for ranked in (set(), ties) for stars in starred)
    return next(filter(is_enough, tries), None) or reports(stars=True, ranked={end.score for end in ends})


def two_sides(ends: Sequence[Finish]) -> list[Finish]:
    """A cooperative play that had a traitor: those who won, against those who lost."""
    sides = finishes([Report(end.won, team=end.won) for end in ends])
    return [side._replace(score=end.score) for side, end in zip(sides, ends, strict=True)]


def contradiction(reports: Sequence[Report], *, lowest_wins: bool = False) -> tuple[int, int] | None:
    """Two seats, of which the first has the better score or rank, yet does not finish ahead of the second."""
    side_of, shared = _sides(reports)
    merits = _merits(shared, lowest_wins, scores_first=False)
    for (side, one), (rival, other) in permutations(shared.items(), 2):
        by_score = other.score is not None and _cost(one.score, lowest_wins) < _cost(other.score, lowest_wins)
        by_rank = one.rank and (one.rank < other.rank if other.rank else one.rank == 1 and other.won and not one.won)
        if (by_score or by_rank) and merits[side] >= merits[rival]:
            return side_of.index(side), side_of.index(rival)
    return None


def _sides(reports: Sequence[Report]) -> tuple[list[Hashable], dict[Hashable, Report]]:
    """Each seat's side, and what is said of each side as a whole."""
    side_of: list[Hashable] = [
        ("alone", index) if each.team is None else ("team", each.team) for index, each in enumerate(reports)
    ]
    members: dict[Hashable, list[Report]] = {}
    for side, report in zip(side_of, reports, strict=True):
        members.setdefault(side, []).append(report)
    individual = _has_individual_scores(side_of, reports)
    return side_of, {side: _shared_report(team, individual) for side, team in members.items()}


def _has_individual_scores(side_of: Sequence[Hashable], reports: Sequence[Report]) -> bool:
    """Unless two teammates differ somewhere in the play, a score repeated within a team is its total."""
    scores = {(side, each.score) for side, each in zip(side_of, reports, strict=True) if each.score is not None}
    return len(scores) > len({side for side, _score in scores})


def _shared_report(team: Sequence[Report], individual: bool) -> Report:
    scores = [report.score for report in team if report.score is not None]
    return Report(
        won=any(report.won for report in team),
        score=None if not scores else round(math.fsum(scores), 6) if individual else scores[0],
        rank=min((report.rank for report in team if report.rank), default=None),
    )


def _merits(sides: Mapping[Hashable, Report], lowest_wins: bool, scores_first: bool) -> dict[Hashable, Merit]:
    """The smaller, the better."""
    merits: dict[Hashable, Merit] = {side: (0, 0, 0) for side, report in sides.items() if report.won}
    others = {side: (r.rank, _cost(r.score, lowest_wins)) for side, r in sides.items() if not r.won}
    if scores_first:
        return merits | {side: (1, cost, rank or math.inf) for side, (rank, cost) in others.items()}
    ranks = sorted(rank for rank, _cost in others.values() if rank)
    unranked = Counter(cost for rank, cost in others.values() if not rank)
    placed, position = len(merits), {}
    for cost in sorted(unranked):
        while ranks and ranks[0] <= placed + 1:
            placed += 1
            del ranks[0]
        position[cost] = ranks[0] - 0.5 if ranks and cost < math.inf else math.inf
        placed += unranked[cost]
    return merits | {side: (1, rank, 0) if rank else (1, position[cost], cost) for side, (rank, cost) in others.items()}


def _cost(score: float | None, lowest_wins: bool) -> float:
    return math.inf if score is None else score if lowest_wins else -score
