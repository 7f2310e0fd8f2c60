"""Sends what is due. Each item is claimed by a conditional write first, so that two servers send it once."""

import logging
import time
from collections.abc import Callable
from typing import Any, TypeVar

from django.db.models import QuerySet
from django.utils import translation

from games.models import Actor, LogEntry, Seat
from games.notices import letters, mailing, pushing
from games.notices.models import Channel, Letter, Notice, Subscription
from games.notices.planning import HOUR, OPENING, reminder_time
from games.notices.selectors import can_mail, followers_of
from games.notices.wording import Announcement
from games.tables import rests
from games.tables.services import outages
from games.tables.table import Table

logger = logging.getLogger(__name__)
Item = TypeVar("Item", Notice, Letter)

# The wait after each failure. A claim outlasts any attempt, and lapses if its server dies.
RETRY_SECONDS = (60, 300, 900, 3600, 3 * 3600, 6 * 3600, 12 * 3600)
CLAIM_SECONDS = 600
# Someone who has just played is still at the table, and sees their next decision there.
QUIET_SECONDS = 300
PAUSE_SECONDS = 300
BATCH = 50


def deliver_mail() -> None:
    if can_mail():
        _work_through(Letter.objects.all(), letters.send)
        letters.forget_addresses()
        _work_through(Notice.objects.filter(subscription__channel=Channel.MAIL), _send_notice)


def deliver_pushes() -> None:
    _work_through(Notice.objects.filter(subscription__channel=Channel.PUSH), _send_notice)


def _work_through(queue: QuerySet[Item], send: Callable[[Item], float | None]) -> None:
    """`send` returns None when the item is done with, or the time at which to look at it again."""
    for item in list(queue.filter(due_at__lte=time.time()).order_by("due_at", "pk")[:BATCH]):
        # After an outage this moves the item, whose claim then fails.
        outages.catch_up()
        row = queue.model._default_manager.filter(pk=item.pk)
        if not row.filter(due_at=item.due_at).update(due_at=time.time() + CLAIM_SECONDS):
            continue
        try:
            due_at = send(item)
        except Exception as error:
            _log_failure(item, error)
            is_final = isinstance(item, Letter) and isinstance(error, mailing.Refused)
            waits = () if is_final else RETRY_SECONDS[item.attempts :]
            row.update(due_at=time.time() + waits[0] if waits else None, attempts=item.attempts + 1)
        else:
            row.update(due_at=due_at, attempts=0 if due_at is None else item.attempts)


def _log_failure(item: Any, error: Exception) -> None:
    foreseen = isinstance(error, mailing.Undelivered)
    logger.warning("%s %d was not delivered: %s", type(item).__name__, item.pk, error, exc_info=not foreseen)


def _send_notice(notice: Notice) -> float | None:
    table = Table.read(notice.game.code)
    if table.is_playing and table.is_paused:
        return table.now + PAUSE_SECONDS
    seats, deadline = _awaited_seats(table, notice), table.game.clocks.get(notice.clock)
    moment = _right_moment(notice, table, seats, deadline) if seats else None
    if moment is None or (moment := rests.time_to_tell(table.game, max(moment, table.now))) > table.now:
        return moment
    _announce(notice.subscription, Announcement(table, seats, deadline, notice.is_reminder, notice.clock == OPENING))
    return None


def _right_moment(notice: Notice, table: Table, seats: list[Seat], deadline: float | None) -> float | None:
    """None if it has become useless."""
    last_move = _last_move(table, seats)
    # With so little time from their own move to the deadline, they have turned an hourglass and are writing.
    if deadline and (deadline <= table.now or deadline - last_move < HOUR):
        return None
    since = max(notice.created_at, rests.holiday_end(table.game))
    # A pause or the host may have put the deadline back since the reminder was planned.
    reminder_at, quiet_at = reminder_time(since, deadline), last_move + QUIET_SECONDS
    if notice.is_reminder:
        return max(reminder_at or 0, quiet_at)
    # After a long outage, the reminder alone is enough.
    return None if reminder_at and reminder_at <= table.now else quiet_at


def _announce(subscription: Subscription, announcement: Announcement) -> None:
    row = Subscription.objects.filter(pk=subscription.pk)
    send = pushing.send_turn if subscription.channel == Channel.PUSH else mailing.send_turn
    try:
        with translation.override(subscription.language):
            send(subscription, announcement)
    except pushing.Gone:
        row.delete()
    except mailing.Undelivered:
        row.update(failing=True)
        raise
    else:
        row.filter(failing=True).update(failing=False)


def _awaited_seats(table: Table, notice: Notice) -> list[Seat]:
    awaited = [seat for seat in table.seats if (table.game.awaited_from(seat) or {}).get("clock") == notice.clock]
    if notice.clock == OPENING and table.is_playing:
        awaited = [seat for seat in table.players if seat.reserved and not table.game.awaited_from(seat)]
    covered = followers_of([seat.pk for seat in awaited]).get(notice.subscription, set())
    return [seat for seat in awaited if seat.pk in covered]


def _last_move(table: Table, seats: list[Seat]) -> float:
    moves = LogEntry.objects.filter(game=table.game, seat_number__in=[seat.number for seat in seats], by=Actor.PLAYER)
    # A move from before the system's clock went back may seem to lie ahead.
    return moves.filter(at__lte=table.now).values_list("at", flat=True).last() or 0
