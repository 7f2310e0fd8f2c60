"""What a file says, whatever its format."""

import datetime
import hashlib
from dataclasses import dataclass, field
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.clubs.rules.names import name_key
from games.clubs.rules.results import Finish

MOST_FAULTS = 20


class Name(NamedTuple):
    """A player or a game. `uuid` follows it from one BG Stats export to the next, even renamed."""

    text: str
    uuid: str = ""
    lowest_wins: bool = False

    @property
    def identity(self) -> str:
        return f"bgstats:{self.uuid}" if self.uuid else name_key(self.text)


@dataclass
class FilePlay:
    key: str
    title: Name
    day: datetime.date
    time: datetime.time | None
    seats: list[tuple[Name | None, Finish]]
    label: str = ""
    cooperative: bool = False
    fingerprint: str = field(init=False)

    def __post_init__(self) -> None:
        """The fingerprint depends neither on the order of rows nor on how names are capitalised."""
        seats = [(name.identity if name else "", finish) for name, finish in self.seats]
        teams = {end.team: sorted(name for name, other in seats if other.team == end.team) for _, end in seats}
        said = sorted(repr((name, *end[:3], teams[end.team] if end.team else None)) for name, end in seats)
        self.fingerprint = digest(self.title.identity, self.day, self.time, self.cooperative, said)

    def __str__(self) -> str:
        return describe(self.day, self.title.text, self.label)


class Skipped(NamedTuple):
    """With a `key`, the play is also withdrawn if an earlier import brought it."""

    play: str
    reason: str
    key: str = ""


@dataclass
class History:
    source: str
    plays: list[FilePlay] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode(errors="replace")).hexdigest()[:32]


def table_key(day: datetime.date, title: str, label: str, time: datetime.time | None) -> str:
    """A play's identity in a table of results."""
    return digest(day, name_key(title), name_key(label) or time)


def day_first_note(typed: str, day: datetime.date) -> str:
    note = _("Les dates sont lues jour d’abord : « %(value)s » est le jour %(day)d du mois %(month)d.")
    return note % {"value": typed, "day": day.day, "month": day.month}


def describe(day: datetime.date | None, title: str, label: str = "") -> str:
    return " · ".join(filter(None, [f"{day:%d/%m/%Y}" if day else "", title, label]))
