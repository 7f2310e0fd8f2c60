"""Finds the turns that call for a notice. It reads what the games publish, so a move does no work for it."""

import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress

from django.db import IntegrityError, transaction
from django.db.models import F

from games.models import Pace, Presence, Seat, Status, awaited_in
from games.notices.letters import REMEMBERED_SECONDS
from games.notices.models import Letter, Notice, Subscription
from games.notices.selectors import followers_of
from games.tables.services import outages

HOUR = 3600
SEATS_AT_ONCE = 400
# In place of a clock: a calendar has started this table, and its player is not awaited yet.
OPENING = "table-opened"
Turn = tuple[int, str]  # a game's id and a clock


def plan_notices() -> None:
    if not Subscription.objects.filter(confirmed=True).exists():
        return
    outages.catch_up()
    turns, deadlines = _awaited_seats()
    wanted = set(_turns_by_follower(turns))
    planned = Notice.objects.filter(is_reminder=False, clock__in={clock for _game, clock in deadlines})
    now = time.time()
    for subscription, game, clock in sorted(wanted - set(planned.values_list("subscription", "game", "clock"))):
        fields = {"subscription_id": subscription, "game_id": game, "clock": clock, "created_at": now}
        notices = [Notice(due_at=now, **fields)]
        if reminder_at := reminder_time(now, deadlines[game, clock]):
            notices.append(Notice(due_at=reminder_at, is_reminder=True, **fields))
        # Another server has planned it, or its reader has just unsubscribed.
        with suppress(IntegrityError), transaction.atomic():
            Notice.objects.bulk_create(notices)


def reminder_time(since: float, deadline: float | None) -> float | None:
    """When a quarter of the time is left, a day at most. A turn of less than an hour gets no reminder."""
    if deadline is None or deadline - since < HOUR:
        return None
    return deadline - min((deadline - since) / 4, 24 * HOUR)


def follow_the_clocks(seconds: float) -> None:
    Notice.objects.exclude(due_at=None).update(due_at=F("due_at") + seconds, created_at=F("created_at") + seconds)
    if seconds < 0:
        Letter.objects.update(due_at=F("due_at") + seconds, created_at=F("created_at") + seconds)


def clear_what_has_served() -> None:
    long_ago = time.time() - REMEMBERED_SECONDS
    Notice.objects.exclude(game__status=Status.PLAYING).delete()
    Letter.objects.filter(created_at__lt=long_ago).delete()
    Subscription.objects.filter(confirmed=False, created_at__lt=long_ago).delete()


def _awaited_seats() -> tuple[dict[int, Turn], dict[Turn, float | None]]:
    turns, deadlines = {}, {}
    seats = Seat.objects.filter(game__status=Status.PLAYING, game__pace=Pace.ASYNC)
    for seat, number, hosts, game, awaiting in seats.values_list("pk", "number", "is_host", "game", "game__awaiting"):
        if awaited := awaited_in(awaiting, number, hosts):
            turns[seat] = (game, awaited["clock"])
            deadlines[turns[seat]] = awaited["deadline"]
    unaware = seats.filter(game__is_scheduled=True, reserved=True, presence=Presence.PRESENT, misses=0)
    for seat, game in unaware.values_list("pk", "game"):
        if seat not in turns:
            turns[seat], deadlines[game, OPENING] = (game, OPENING), None
    return turns, deadlines


def _turns_by_follower(turns: dict[int, Turn]) -> Iterator[tuple[int, int, str]]:
    """An address that was given on two devices holding the same seat is told once."""
    seats = list(turns)
    for start in range(0, len(seats), SEATS_AT_ONCE):
        told: dict[str, set[int]] = defaultdict(set)
        for subscription, covered in followers_of(seats[start : start + SEATS_AT_ONCE]).items():
            yield from ((subscription.pk, *turns[seat]) for seat in covered - told[subscription.digest])
            told[subscription.digest] |= covered
