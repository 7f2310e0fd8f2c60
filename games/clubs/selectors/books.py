"""Books of plays, resumed from checkpoints so that a page costs the same however long the history is.

A change to a play deletes the checkpoints after its day (`services.locking`). The next reader adds up the plays
since the last one left, outside any lock, and keeps what it found only if nothing changed meanwhile.
"""

import hashlib
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date
from itertools import groupby

from django.db import connection, transaction
from django.db.models import QuerySet

from cards.toolkit.refusals import Refusal
from cards.toolkit.slow_work import allowing, run_apart
from games.clubs.models import Checkpoint, Club, Participation, Play, Player, Title
from games.clubs.rules.book import Book, Counting
from games.clubs.rules.results import Line, Result, rating_order

# Raise it when a book's contents or arithmetic change: older checkpoints are then never read.
FORMAT = 2
PLAYS_BETWEEN_CHECKPOINTS = 50
SLOW_PLAYS = 1500
BATCH = 900


@dataclass(frozen=True)
class Scope:
    """Which of a club's plays, from `since` to the day before `until`, and how they are counted."""

    club: int
    titles: tuple[int, ...] = ()
    since: date = date.min
    until: date = date.max
    counting: Counting = field(default_factory=Counting)

    @property
    def key(self) -> str:
        """Without `until`: a season's checkpoints also serve for any later day."""
        return hashlib.sha256(repr((FORMAT, self.titles, self.since, self.counting)).encode()).hexdigest()[:32]

    def plays(self) -> QuerySet[Play]:
        plays = Play.objects.filter(club=self.club, removed="", counts=True, day__gte=self.since, day__lt=self.until)
        return plays.filter(title__in=self.titles) if self.titles else plays

    def checkpoints(self) -> QuerySet[Checkpoint]:
        return Checkpoint.objects.filter(club=self.club, scope=self.key, until__lte=self.until).order_by("-until")


def book_of(scope: Scope) -> Book:
    until, stored = scope.checkpoints().values_list("until", "book").first() or (scope.since, None)
    if stored and until == scope.until:
        return Book.load(stored)
    if scope.counting.rated and not connection.in_atomic_block and _is_slow(scope, until):
        with suppress(Refusal), allowing(patience=3):
            return run_apart(catch_up, scope)
    return catch_up(scope)


def catch_up(scope: Scope) -> Book:
    revision = Club.objects.filter(pk=scope.club).values_list("revision", flat=True).first() or 0
    since, stored = scope.checkpoints().values_list("until", "book").first() or (scope.since, None)
    book = Book.load(stored) if stored else Book()
    checkpoints: list[Checkpoint] = []
    trail: list[tuple[int, int, float]] = []

    def mark(until: date) -> None:
        start = checkpoints[-1].until if checkpoints else since
        fields = {"since": start, "until": until, "book": book.dump(), "trail": trail.copy()}
        checkpoints.append(Checkpoint(club_id=scope.club, scope=scope.key, **fields))
        trail.clear()

    entered = 0
    for day, results in groupby(results_in_order(scope.club, scope.plays().filter(day__gte=since)), lambda r: r.day):
        if entered >= max(PLAYS_BETWEEN_CHECKPOINTS, len(book.tallies)):
            mark(day)
            entered = 0
        for result in results:
            changed = book.enter(result, scope.counting)
            trail.extend((result.id, player, round(skill.rating, 2)) for player, skill in changed.items())
            entered += 1
    mark(scope.until)
    with transaction.atomic():
        if Club.objects.select_for_update().filter(pk=scope.club, revision=revision).exists():
            Checkpoint.objects.bulk_create(checkpoints, ignore_conflicts=True)
    return book


def rating_trail(scope: Scope, player: int) -> dict[int, float]:
    """The player's rating after each play that changed it, by the play's id, oldest first."""
    book_of(scope)
    wanted, stretches = scope.until, []
    for since, until, trail in scope.checkpoints().values_list("since", "until", "trail"):
        if until == wanted:
            stretches.append([(play, rating) for play, whose, rating in trail if whose == player])
            wanted = since
    return {play: rating for stretch in reversed(stretches) for play, rating in stretch}


def results_in_order(club: int, plays: QuerySet[Play]) -> list[Result]:
    rows = list(plays.values_list("pk", "day", "title", "cooperative", "time", "label"))
    lines = defaultdict(list)
    # By id, not by a subquery: with stale statistics, PostgreSQL turns that one into nested loops that take minutes.
    for start in range(0, len(rows), BATCH):
        seats = Participation.objects.filter(play__in=[row[0] for row in rows[start : start + BATCH]]).order_by()
        for play, player, place, won, team, details in seats.values_list(
            "play", "player", "place", "won", "team", "details"
        ):
            lines[play].append(Line(player, place, won, team, details))
    players = dict(Player.objects.filter(club=club).values_list("pk", "key"))
    titles = defaultdict(str, Title.objects.filter(club=club).values_list("pk", "key"))
    results = [
        Result(pk, day, title, tuple(lines[pk]), cooperative, time, label)
        for pk, day, title, cooperative, time, label in rows
    ]
    return sorted(results, key=lambda result: rating_order(result, players, titles))


def _is_slow(scope: Scope, since: date) -> bool:
    return scope.plays().filter(day__gte=since)[SLOW_PLAYS:].exists()
