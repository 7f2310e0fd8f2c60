"""From what a file notes of each player to who beat whom."""

import datetime
from collections import defaultdict
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field
from enum import IntEnum, StrEnum

from django.utils.translation import gettext as _

from games.clubs.imports.choices import key_for
from games.clubs.imports.digests import Origin
from games.clubs.imports.history import FilePlay, History, Name, describe, quoted
from games.clubs.rules.names import name_key
from games.clubs.rules.results import MOST_PLAYERS, Finish, Report, finishes, two_sides

MOST_GAMES_OFFERED = 150


class Scoring(StrEnum):
    HIGH = "highest"
    LOW = "lowest"
    COOPERATIVE = "cooperative"


class Tier(IntEnum):
    """Whatever the scores, each comes after the one before."""

    PLAYED = 0
    LOST = 1
    FORFEITED = 2


@dataclass(slots=True)
class Seat:
    name: str
    """Empty for a guest."""
    score: float | None = None
    rank: int | None = None
    won: bool | None = None
    team: Hashable | None = None
    tier: Tier = Tier.PLAYED
    drew: bool = False
    dashed: bool = False
    row: int = 0

    @property
    def is_blank(self) -> bool:
        return self.score is None and self.rank is None and self.won is None and not (self.tier or self.drew)


@dataclass(slots=True)
class Draft:
    title: str
    day: datetime.date
    seats: list[Seat] = field(default_factory=list)
    time: datetime.time | None = None
    label: str = ""
    key: str = ""
    origin: Origin | None = None
    cooperative: bool = False
    lowest_wins: bool = False

    def __str__(self) -> str:
        return describe(self.day, self.title, self.label)


def settle(drafts: list[Draft], history: History, *, crown_best: bool) -> list[FilePlay]:
    """One play for each draft. With `crown_best`, the first place wins where no winner is named."""
    games: dict[str, list[Draft]] = defaultdict(list)
    for draft in drafts:
        games[name_key(draft.title)].append(draft)
    most_played = sorted(games, key=lambda key: (-len(games[key]), key))
    scorings = {
        key: _scoring(games[key], history, offered=place < MOST_GAMES_OFFERED, lost_together=crown_best)
        for place, key in enumerate(most_played)
    }
    plays = [_play(draft, scorings[name_key(draft.title)], crown_best) for draft in drafts]
    for scoring, note in (
        (Scoring.LOW, _("Le plus petit score gagne à %(games)s.")),
        (Scoring.COOPERATIVE, _("On gagne ou perd ensemble, sans points, à %(games)s.")),
    ):
        if named := [games[key][0].title for key in most_played if scorings[key] == scoring]:
            history.notes.append(note % {"games": quoted(named)})
    if shared := dict.fromkeys(d.title for d, play in zip(drafts, plays, strict=True) if _all_won(d, play)):
        note = _("À %(games)s, tous les joueurs d’une partie ont gagné : ils sont ex æquo, sauf jeu dit coopératif.")
        history.notes.append(note % {"games": quoted(shared)})
    return plays


def _all_won(draft: Draft, play: FilePlay) -> bool:
    return len(draft.seats) > 1 and not play.cooperative and not play.origin and all(s.won for s in draft.seats)


def _scoring(drafts: list[Draft], history: History, *, offered: bool, lost_together: bool) -> str:
    guess = Scoring.HIGH
    is_known_low = name_key(drafts[0].title) in history.choices.won_low or _winners_score_low(drafts)
    if any(draft.lowest_wins for draft in drafts) or (is_known_low and not history.is_export):
        guess = Scoring.LOW
    elif lost_together and not history.is_export and _share_their_fate(drafts):
        guess = Scoring.COOPERATIVE
    key = key_for("scoring", drafts[0].title)
    if not offered and not history.choices.said(key):
        return guess
    options: dict[str, str] = {
        Scoring.HIGH: _("Le plus grand score gagne"),
        Scoring.LOW: _("Le plus petit score gagne"),
        Scoring.COOPERATIVE: _("Jeu coopératif"),
    }
    return history.choices.pick(key, drafts[0].title, options, guess)


def _winners_score_low(drafts: Iterable[Draft]) -> bool:
    """Whether named winners have the lowest score, in most of the plays that have both."""
    balance = 0
    for draft in drafts:
        won = [seat.score for seat in draft.seats if seat.won and seat.score is not None]
        lost = [seat.score for seat in draft.seats if not seat.won and seat.score is not None]
        if won and lost and not any(seat.team for seat in draft.seats):
            balance += 1 if max(won) < min(lost) else -1
    return balance > 0


def _share_their_fate(drafts: list[Draft]) -> bool:
    """Everyone is said to have lost at least once, and nobody ever does better than another."""
    tables = [draft for draft in drafts if len(draft.seats) > 1 and not draft.seats[0].drew]
    alike = all(len({(seat.won, seat.score, seat.rank) for seat in draft.seats}) == 1 for draft in tables)
    return alike and any(draft.seats[0].won is False for draft in tables)


def _play(draft: Draft, scoring: str, crown_best: bool) -> FilePlay:
    title = Name(draft.title, lowest_wins=scoring == Scoring.LOW)
    names = [Name(seat.name) if seat.name else None for seat in draft.seats]

    def play(ends: list[Finish], cooperative: bool) -> FilePlay:
        seats = list(zip(names, ends, strict=True))
        return FilePlay(draft.key, title, draft.day, draft.time, seats, draft.label, cooperative, origin=draft.origin)

    if draft.origin and (exported := play(_as_written(draft), draft.cooperative)).stamp == draft.origin.stamp:
        return exported
    if not draft.cooperative and scoring != Scoring.COOPERATIVE:
        return play(_finishes(draft, title.lowest_wins, crown_best), False)
    ends = [Finish(1, bool(seat.won), seat.score) for seat in draft.seats]
    return play(ends, True) if len({end.won for end in ends}) == 1 else play(two_sides(ends), False)


def _as_written(draft: Draft) -> list[Finish]:
    teams = {team: number for number, team in enumerate(dict.fromkeys(s.team for s in draft.seats if s.team), 1)}
    return [Finish(seat.rank or 1, bool(seat.won), seat.score, teams.get(seat.team)) for seat in draft.seats]


def _finishes(draft: Draft, lowest_wins: bool, crown_best: bool) -> list[Finish]:
    """Ranks decide, unless they are too few to say who won. Alone, any rank but the first is a defeat."""
    seats = draft.seats
    reports = [Report(bool(seat.won), seat.score, seat.rank, seat.team) for seat in seats]
    ranks = [seat.rank for seat in seats]
    scores_first = 1 not in ranks and None in ranks and all(seat.score is not None for seat in seats)
    nobody_won = all(seat.won is False or seat.tier or seat.drew for seat in seats)
    crown_best = crown_best and not nobody_won and (len(ranks) > 1 or ranks[0] in {None, 1})
    ends = finishes(reports, lowest_wins=lowest_wins, scores_first=scores_first, crown_best=crown_best)
    if any(seat.tier for seat in seats):
        ranked = zip(reports, seats, ends, strict=True)
        reports = [report._replace(rank=seat.tier * MOST_PLAYERS + end.place) for report, seat, end in ranked]
        ends = finishes(reports, crown_best=crown_best)
    return ends
