"""The calendar of a weekly veillée."""

from datetime import UTC, datetime, time, timedelta, tzinfo

HOUR, DAY = 3600, 24 * 3600
# Keeps one veillée clear of the next, also in the week that loses an hour.
MARGIN = 2 * HOUR


def next_opening(after: datetime, weekday: int, at: time, zone: tzinfo) -> datetime:
    """By the wall clock, summer and winter alike."""
    today = after.astimezone(zone).date()
    first = today + timedelta((weekday - today.weekday()) % 7)
    moments = (datetime.combine(day, at, zone).astimezone(UTC) for day in (first, first + timedelta(7)))
    return next(moment for moment in moments if moment > after)


def seconds_for_each_vote(writing_days: int) -> int:
    """There may be two votes, and both must fit in the week."""
    return min(DAY, ((7 - writing_days) * DAY - MARGIN) // 2)
