"""A visitor's tables, for the pages that list them."""

import hashlib
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.timesince import timeuntil
from django.utils.translation import gettext as _

from games.accounts.guests import guests_of
from games.models import HOST, Game, Presence, Seat, Status
from games.tables import topics
from games.tables.access import seats_of
from games.tables.kinds import KINDS
from games.tables.table import Table


@dataclass(frozen=True)
class Summary:
    MOST_NAMED = 8

    game: Game
    own: list[Seat]
    players: list[Seat]

    @property
    def title(self) -> str:
        return KINDS[self.game.kind].title

    @property
    def first_players(self) -> list[Seat]:
        """Of a crowd, the winners and then the first to have come."""
        is_crowd = len(self.players) > self.MOST_NAMED
        return sorted(self.players, key=lambda seat: is_crowd and seat.rank != 1)[: self.MOST_NAMED]

    @property
    def more_players(self) -> int:
        return len(self.players[self.MOST_NAMED :])

    @property
    def awaited(self) -> list[Seat]:
        return [seat for seat in self.own if self.game.awaited_from(seat)]

    @property
    def others_awaited(self) -> list[Seat]:
        """As the table's page shows them."""
        kind, numbers = KINDS[self.game.kind], {int(number) for number in self.game.awaiting if number != HOST}
        if numbers and kind.rules.disguises_waiting(self.game):
            numbers = set(kind.rules.seen_waiting(Table(self.game, list(self.game.seats.all()))))
        return [seat for seat in self.players if seat.number in numbers and seat not in self.own]

    @property
    def is_away(self) -> bool:
        return self.game.status == Status.PLAYING and any(seat.presence == Presence.AWAY for seat in self.own)

    @property
    def deadline(self) -> datetime | None:
        deadlines = [one["deadline"] for seat in self.own if (one := self.game.awaited_from(seat))]
        return datetime.fromtimestamp(min(filter(None, deadlines)), UTC) if any(deadlines) else None

    @property
    def time_left(self) -> str:
        return _time_left(self.deadline) if self.deadline else ""


def _time_left(deadline: datetime) -> str:
    now = timezone.now()
    if deadline - now < timedelta(minutes=1):
        return _("dernière minute")
    return _("encore %(time)s") % {"time": timeuntil(deadline, now)}


class NewsMark(NamedTuple):
    """`digest` changes with any of a visitor's tables, and `topics` are where that is announced."""

    digest: str
    topics: list[str]


def news_mark(request: HttpRequest, *, with_time_left: bool = False) -> NewsMark:
    games = games_of(request).order_by("pk")
    rows = list(games.exclude(status=Status.FINISHED).values_list("pk", "revision", "awaiting"))
    unfinished = [(pk, revision) for pk, revision, _awaiting in rows]
    guests = guests_of(request).values_list("pk", flat=True)
    awaited = [one for _pk, _revision, awaiting in rows for one in awaiting.values()] if with_time_left else []
    times = [_time_left(datetime.fromtimestamp(one["deadline"], UTC)) for one in awaited if one["deadline"]]
    return NewsMark(
        hashlib.blake2b(f"{games.count()} {unfinished} {sorted(set(times))}".encode(), digest_size=8).hexdigest(),
        [*(topics.of_table(pk) for pk, _revision in unfinished), *map(topics.of_guest, guests)],
    )


def games_of(request: HttpRequest) -> QuerySet[Game]:
    return Game.objects.filter(pk__in=seats_of(request).values("game")).defer("snapshot").order_by("-moved_at")


def summarise(request: HttpRequest, games: QuerySet[Game]) -> list[Summary]:
    listed = list(games.prefetch_related("seats"))
    held = set(seats_of(request).filter(game__in=listed).values_list("pk", flat=True))
    return [
        Summary(
            game,
            own=[seat for seat in game.seats.all() if seat.pk in held],
            players=[seat for seat in game.seats.all() if seat.plays and not seat.is_gone],
        )
        for game in listed
    ]


def open_tables(request: HttpRequest) -> list[Summary]:
    """Where it is my turn comes first, the nearest deadline at the top."""
    tables = summarise(request, games_of(request).exclude(status=Status.FINISHED))
    never = datetime.max.replace(tzinfo=UTC)
    return sorted(tables, key=lambda table: (not table.awaited, not table.is_away, table.deadline or never))


def hosted_codes(request: HttpRequest, most: int) -> list[str]:
    """Oldest first: every unfinished table, and the finished ones among the newest `most`."""
    hosted = seats_of(request).filter(is_host=True, plays=False, presence=Presence.PRESENT)
    newest_first = enumerate(hosted.order_by("-game_id").values_list("game__code", "game__status"))
    return [code for place, (code, status) in newest_first if place < most or status != Status.FINISHED][::-1]
