"""A club's events in iCalendar (RFC 5545). It names no player."""

from collections.abc import Callable, Iterator
from datetime import UTC, date, datetime, timedelta
from typing import Any

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from games.clubs.models import Club, Event

KEPT = timedelta(days=366)
# An event has no end, and calendars hide an entry that has no length.
LENGTH = timedelta(hours=2)
REFRESH = timedelta(hours=6)


def feed_of(club: Club, address_of: Callable[[str], str]) -> bytes:
    # It is slow to load, and most processes never need it.
    import icalendar

    calendar = icalendar.Calendar()
    for name, value in {"prodid": "-//Tablee//Agenda//FR", "version": "2.0", "name": club.name}.items():
        calendar.add(name, value)
    calendar.add("x-wr-calname", club.name)
    calendar.add("refresh-interval", icalendar.vDuration(REFRESH), parameters={"VALUE": "DURATION"})
    since = timezone.localdate() - KEPT
    events = club.events.filter(Q(day__gte=since) | Q(rounds__day__gte=since)).distinct()
    for event in events.select_related("title").prefetch_related("rounds"):
        for properties in _entries(event, address_of):
            entry = icalendar.Event()
            for name, value in properties.items():
                if value:
                    entry.add(name, value)
            calendar.add_component(entry)
    return bytes(calendar.to_ical())


def _entries(event: Event, address_of: Callable[[str], str]) -> Iterator[dict[str, Any]]:
    """A season that is not drawn yet stands for its first matchday, and has its UID."""
    name = f"{event} · {event.title}" if event.title else str(event)
    page = address_of(event.get_absolute_url())
    matchdays = [each for each in event.rounds.all() if each.is_opened or not event.is_ended]
    days = {each.number: each.day for each in matchdays} if event.is_fixtures else {}
    for number, day in sorted((days or {1: event.day}).items()):
        yield {
            "uid": f"{event.pk}-{int(event.created_at.timestamp())}-{number}@tablee",
            "dtstamp": timezone.now(),
            **_span(event, day),
            "summary": _("%(name)s · journée %(number)d") % {"name": name, "number": number} if days else name,
            "location": event.place,
            "description": f"{event.description}\n\n{page}".strip(),
            "url": page,
        }


def _span(event: Event, day: date) -> dict[str, date]:
    if event.time is None:
        return {"dtstart": day, "dtend": day + timedelta(days=1)}
    start = datetime.combine(day, event.time, timezone.get_default_timezone()).astimezone(UTC)
    return {"dtstart": start, "dtend": start + LENGTH}
