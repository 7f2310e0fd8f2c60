"""What a file says, whatever its format."""

import datetime
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from django.utils.translation import gettext as _

from cards.toolkit.refusals import Fault, Refusal
from games.clubs.imports.choices import Choices
from games.clubs.imports.digests import Origin, digest
from games.clubs.rules.names import name_key
from games.clubs.rules.results import Finish

MOST_FAULTS = 20
MOST_PLAYS = 50_000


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
    turn: int = 1
    origin: Origin | None = None
    fingerprint: str = field(init=False)

    def __post_init__(self) -> None:
        """The fingerprint depends neither on the order of rows nor on how names are capitalised."""
        seats = [(name.identity if name else "", finish) for name, finish in self.seats]
        teams = {team: sorted(name for name, end in seats if end.team == team) for team in {e.team for _, e in seats}}
        said = sorted(repr((name, *end[:3], teams[end.team] if end.team else None)) for name, end in seats)
        self.fingerprint = digest(self.title.identity, self.day, self.time, self.cooperative, said)

    @property
    def stamp(self) -> str:
        """Survives a spreadsheet, which may drop a time's seconds or a score's last digits."""
        seats = [(name, end._replace(score=float(f"{end.score or 0:.9g}") + 0)) for name, end in self.seats]
        return FilePlay("", self.title, self.day, None, seats, cooperative=self.cooperative).fingerprint[:8]

    def __str__(self) -> str:
        return describe(self.day, self.title.text, self.label)


class Skipped(NamedTuple):
    """With a `key`, the play is also withdrawn if an earlier import brought it."""

    play: str
    reason: str
    key: str = ""


class Excerpt(NamedTuple):
    """The top of a table. Each column has its heading, the key of its role's setting, and that role in words."""

    sheet: str
    columns: list[tuple[str, str, str]]
    rows: list[list[str]]


@dataclass
class History:
    source: str
    plays: list[FilePlay] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    choices: Choices = field(default_factory=Choices)
    faults: list[Fault] = field(default_factory=list)
    excerpts: list[Excerpt] = field(default_factory=list)
    is_export: bool = False

    @property
    def is_settled(self) -> bool:
        return not self.faults and not self.choices.questions

    def require_settled(self) -> None:
        if not self.is_settled:
            raise Refusal([*self.faults, *(question.as_fault() for question in self.choices.questions)])


def too_many_plays() -> Refusal:
    return Refusal(_("Ce fichier dépasse la limite de %(limit)d parties.") % {"limit": MOST_PLAYS}, code="too_big")


def lost_scores_note(scores: list[str]) -> str:
    note = _("Scores illisibles, laissés vides (%(count)d) : %(scores)s.")
    return note % {"count": len(scores), "scores": " ; ".join(scores[:10])}


def quoted(names: Iterable[str], most: int = 12) -> str:
    listed = [_("« %(name)s »") % {"name": name[:60]} for name in islice(names, most + 1)]
    return ", ".join(listed[:most]) + ("…" if listed[most:] else "")


def day_first_note(typed: str, day: datetime.date) -> str:
    note = _("Les dates sont lues jour d’abord : « %(value)s » est le jour %(day)d du mois %(month)d.")
    return note % {"value": typed, "day": day.day, "month": day.month}


def describe(day: datetime.date | None, title: str, label: str = "") -> str:
    return " · ".join(filter(None, [f"{day:%d/%m/%Y}" if day else "", title, label]))
