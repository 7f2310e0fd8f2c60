"""The hours at which a table over days leaves its players alone. Moments are Unix seconds."""

from datetime import date, datetime, time, timedelta, tzinfo

EVENING, MORNING = time(21), time(8)
# A deadline at dawn would leave nobody the time to read the notice that waited for the morning.
NOON = time(12)


def moment_of(day: date, hour: time, zone: tzinfo) -> float:
    return datetime.combine(day, hour, zone).timestamp()


def waking_time(moment: float, zone: tzinfo) -> float:
    """This moment or, at night, the morning after."""
    return _between(MORNING, moment, zone)


def daytime_deadline(moment: float, zone: tzinfo) -> float:
    """This moment or, at night and in the morning, the next noon."""
    return _between(NOON, moment, zone)


def _between(first: time, moment: float, zone: tzinfo) -> float:
    local = datetime.fromtimestamp(moment, zone)
    if first <= local.time() < EVENING:
        return moment
    return moment_of(local.date() + timedelta(days=local.time() >= EVENING), first, zone)
