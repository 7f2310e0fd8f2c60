"""A club's plays as an import compares them, and as its export writes them."""

import datetime
from collections import defaultdict
from typing import NamedTuple

from games.clubs.models import Participation, Play
from games.clubs.rules.results import Finish

Seats = list[tuple[int | None, Finish]]


class Held(NamedTuple):
    pk: int
    day: datetime.date
    time: datetime.time | None
    title: int
    label: str
    cooperative: bool
    source: str
    key: str
    fingerprint: str
    seats: Seats


def held_plays(club: int) -> dict[int, Held]:
    """Those that are not deleted, oldest first."""
    seats: dict[int, Seats] = defaultdict(list)
    rows = Participation.objects.filter(play__club=club, play__removed="").order_by("play", "place", "seat")
    for play, player, *finish in rows.values_list("play", "player", "place", "won", "score", "team"):
        seats[play].append((player, Finish._make(finish)))
    plays = Play.objects.filter(club=club, removed="").order_by("day", "pk").values_list(*Held._fields[:-1])
    return {row[0]: Held._make((*row, seats[row[0]])) for row in plays}
