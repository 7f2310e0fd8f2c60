"""The short marks by which plays are known from one file to the next."""

import datetime
import hashlib
import re
from typing import NamedTuple

from games.clubs.rules.names import name_key


class Origin(NamedTuple):
    """What an export says of a play: its club, its number there, and a `stamp` of what it held."""

    club: str
    play: int
    stamp: str

    def __str__(self) -> str:
        return f"T{self.club}-{self.play}-{self.stamp}"


def read_origin(text: str) -> Origin | None:
    found = re.fullmatch(r"t([0-9a-f]{10})-([0-9]{1,15})-([0-9a-f]{8})", text.lower())
    return Origin(found[1], int(found[2]), found[3]) if found else None


def club_mark(pk: int, founded: datetime.datetime) -> str:
    return digest(pk, founded.timestamp())[:10]


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode(errors="replace")).hexdigest()[:32]


def table_key(day: datetime.date, title: str, label: str, time: datetime.time | None, turn: int = 1) -> str:
    """A play's identity in a table of results. `turn` counts the plays that nothing else tells apart."""
    key = digest(day, name_key(title), name_key(label) or time)
    return key if turn == 1 else digest(key, turn)
