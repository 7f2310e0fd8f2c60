import datetime

from django.utils.formats import date_format
from django.utils.translation import get_language


def long_date(day: datetime.date) -> str:
    """French writes « 1er mars », which Django's formats cannot."""
    written = date_format(day)
    return written.replace("1", "1er", 1) if day.day == 1 and get_language() == "fr" else written
