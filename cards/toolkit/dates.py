"""Dates in words. French writes « 1er mars », which Django's formats cannot."""

import datetime

from django.utils.formats import date_format, get_format
from django.utils.translation import get_language


def long_date(day: datetime.date, pattern: str | None = None) -> str:
    """`pattern` is one of Django's, or the name of one."""
    return date_format(day, pattern_for(day, pattern))


def pattern_for(day: object, pattern: str | None) -> str | None:
    if isinstance(day, datetime.date) and day.day == 1 and get_language() == "fr":
        return str(get_format(pattern or "DATE_FORMAT")).replace("j F", r"j\e\r F")
    return pattern
