"""Dates as people and spreadsheets write them, in French or English."""

import re
from datetime import date, time, timedelta
from typing import NamedTuple

from cards.toolkit.text import fold

FIRST_DAY, LAST_DAY = date(1900, 1, 1), date(2199, 12, 31)
SPREADSHEET_EPOCH = date(1899, 12, 30)
MONTHS = (
    *("janvier january", "fevrier february", "mars march", "avril april", "mai may", "juin june"),
    *("juillet july", "aout august", "septembre september", "octobre october", "novembre november"),
    "decembre december",
)
WEEKDAY = re.compile(
    r"^(?:le )?(?:(?:lun|mer|jeu|ven|sam|dim)(?:di|credi|dredi|edi|anche)?|mardi|mar(?=\.? \d+ [a-z]|\.? \d+[/.-])"
    r"|(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*)?\b[.,]?"
)
CLOCK = re.compile(
    r"(?:t|,? (?:a |at )?)(\d{1,2}) ?[:h] ?(\d\d)?(?::(\d\d)(?:[.,]\d+)?)? ?(?:([ap])\.?m\.?)?"
    r" ?(?:z|utc|gmt|ces?t)?(?:[+-]\d\d?(?::?\d\d)?)?$"
)


class Reading(NamedTuple):
    """The day that a text means under each convention. They are equal unless it is like 03/04/2024."""

    day_first: date | None
    month_first: date | None
    at: time | None = None


def read_date(typed: str) -> Reading | None:
    text, at = " ".join(fold(typed[:80]).split()), None
    if clock := CLOCK.search(text):
        hour = int(clock[1]) % 12 + 12 * (clock[4] == "p") if clock[4] else int(clock[1])
        try:
            at = time(hour, int(clock[2] or 0), int(clock[3] or 0))
        except ValueError:
            return None
        text = text[: clock.start()]
    days = _days(WEEKDAY.sub("", text).strip())
    return Reading(*days, None if at == time() else at) if any(days) else None


def _days(text: str) -> tuple[date | None, date | None]:
    if serial := re.fullmatch(r"([2-7][0-9]{4})(?:[.,][0-9]+)?", text):
        day = SPREADSHEET_EPOCH + timedelta(int(serial[1]))
        return day, day
    if compact := re.fullmatch(r"([0-9]{4})([0-9]{2})([0-9]{2})", text):
        text = "-".join(compact.groups())
    parts = re.split(r"[\s/.,_–-]+", re.sub(r"(?<=\d)(?:er|st|nd|rd|th)\b| of\b", "", text).strip(" ."))
    numbers = [part for part in parts if re.fullmatch("[0-9]{1,4}", part)]
    if len(parts) != 3 or len(numbers) < 2:
        return None, None
    if len(numbers) == 2:
        month = _month(next(part for part in parts if part not in numbers))
        number, year = numbers[::-1] if len(numbers[0]) == 4 else numbers
        return (_date(year, month, int(number)),) * 2
    first, second, third = numbers
    if len(first) == 4:
        return (_date(first, int(second), int(third)),) * 2
    return _date(third, int(second), int(first)), _date(third, int(first), int(second))


def _month(word: str) -> int:
    matches = [n for n, names in enumerate(MONTHS, 1) if any(name.startswith(word) for name in names.split())]
    return matches[0] if len(word) >= 3 and len(matches) == 1 else 0


def _date(year: str, month: int, day: int) -> date | None:
    century = 0 if len(year) != 2 else 2000 if int(year) < 70 else 1900
    try:
        found = date(century + int(year), month, day)
    except ValueError:
        return None
    return found if FIRST_DAY <= found <= LAST_DAY else None
