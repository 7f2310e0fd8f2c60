"""Where an event stands: its rounds, their tables and results, and its standings."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property
from typing import NamedTuple

from django.db.models import Q, QuerySet
from django.utils import timezone

from games.clubs.models import (
    Club,
    Entrant,
    Event,
    EventKind,
    EventTable,
    Objection,
    Play,
    Player,
    Presence,
    Round,
    System,
    Title,
)
from games.clubs.rules.results import Line
from games.clubs.rules.tournaments.pairing import SMALLEST_TABLE, Pairing, all_against_all
from games.clubs.rules.tournaments.standings import RoundResult, Standing, TableResult, standings
from games.tables.kinds import KINDS

# A night is still tonight's, past midnight, for this long after its latest draw.
LINGERS = timedelta(hours=8)


class Sitting(NamedTuple):
    """One line of a table, as pages show it. A guest has no player."""

    player: Player | None
    place: int | None = None
    score: float | None = None
    won: bool = False
    forfeits: bool = False


@dataclass
class TableState:
    table: EventTable
    event: Event

    @cached_property
    def players(self) -> list[Player]:
        return list(self.table.players.all())

    @cached_property
    def play(self) -> Play | None:
        return self.table.play if self.table.play and not self.table.play.removed else None

    @cached_property
    def forfeits(self) -> list[Player]:
        """Once there is a result, whoever it leaves out. A night has none: its tables are free to change."""
        if self.play and not self.event.is_night:
            named = {seat.player_id for seat in self.play.participations.all()}
            return [player for player in self.players if player.pk not in named]
        return list(self.table.forfeits.all())

    @property
    def playing(self) -> list[Player]:
        return [player for player in self.players if player not in self.forfeits]

    @property
    def is_settled(self) -> bool:
        return bool(self.play or (self.forfeits and len(self.playing) < SMALLEST_TABLE))

    @property
    def is_started(self) -> bool:
        return self.table.is_started

    @cached_property
    def objections(self) -> list[Objection]:
        return list(self.table.objections.all()) if self.play else []

    @cached_property
    def sittings(self) -> list[Sitting]:
        absent = [Sitting(player, forfeits=True) for player in self.forfeits]
        if self.play:
            seats = self.play.participations.all()
            return [Sitting(seat.player, seat.place, seat.score, seat.won) for seat in seats] + absent
        return [Sitting(player, won=self.is_settled) for player in self.playing] + absent

    @cached_property
    def result(self) -> TableResult:
        lines = [Line(player.pk, 1, True) for player in self.playing] if self.is_settled else []
        if self.play:
            lines = [Line(seat.player_id, seat.place, seat.won, seat.team) for seat in self.play.participations.all()]
            if not self.event.is_night:
                lines = [line for line in lines if line.player in {player.pk for player in self.players}]
            elif self.play.cooperative or len({line.team or -n for n, line in enumerate(lines)}) < 2:
                lines = []
        return TableResult(tuple(lines), tuple(player.pk for player in self.forfeits))


@dataclass
class RoundState:
    round: Round
    tables: list[TableState]
    byes: list[Player]

    @property
    def missing(self) -> list[TableState]:
        return [table for table in self.tables if not table.is_settled]

    @property
    def disputed(self) -> list[TableState]:
        return [table for table in self.tables if table.objections]

    @property
    def is_started(self) -> bool:
        return any(table.is_started for table in self.tables)

    @property
    def pairing(self) -> Pairing:
        """Whoever forfeits has met nobody."""
        return Pairing([[p.pk for p in table.playing] for table in self.tables], [player.pk for player in self.byes])

    def table_of(self, player: Player | None) -> TableState | None:
        return next((table for table in self.tables if player in table.players), None)


class Ranked(NamedTuple):
    player: Player
    standing: Standing
    has_left: bool


@dataclass
class Progress:
    """Each part is read once, when it is first asked for."""

    event: Event

    @cached_property
    def entrants(self) -> list[Entrant]:
        return list(self.event.entrants.select_related("player"))

    @cached_property
    def rounds(self) -> list[RoundState]:
        drawn = self.event.rounds.select_related("title").prefetch_related("byes").order_by("number")
        rounds = {each.pk: RoundState(each, [], list(each.byes.all())) for each in drawn}
        for table in _with_results(EventTable.objects.filter(night__in=list(rounds))):
            table.night = rounds[table.night_id].round
            rounds[table.night_id].tables.append(TableState(table, self.event))
        return list(rounds.values())

    @property
    def begun(self) -> list[RoundState]:
        """Fixtures are drawn at once, and each begins when its tables open."""
        if self.event.kind != EventKind.FIXTURES:
            return self.rounds
        return [each for each in self.rounds if each.round.is_opened]

    @property
    def current(self) -> RoundState | None:
        return self.begun[-1] if self.begun else self.rounds[0] if self.rounds else None

    def players(self, *presences: str) -> list[Player]:
        return [entrant.player for entrant in self.entrants if entrant.presence in presences]

    @property
    def present(self) -> list[Player]:
        return self.players(Presence.PRESENT)

    @property
    def expected(self) -> list[Player]:
        return sorted(self.players(Presence.PRESENT, Presence.SIGNED_UP), key=lambda player: player.key)

    @property
    def field(self) -> list[Player]:
        """All who came, in order of arrival."""
        return self.players(Presence.PRESENT, Presence.LEFT)

    @property
    def waiting(self) -> list[Player]:
        """Present, and not in the current round."""
        if not (current := self.current) or current.round.is_final or self.is_over or self.event.is_fixtures:
            return []
        return [player for player in self.present if player not in current.byes and not current.table_of(player)]

    @property
    def round_count(self) -> int:
        """Without the final."""
        if self.event.system == System.ALL and self.event.kind == EventKind.TOURNAMENT:
            return len(all_against_all([player.pk for player in self.field or self.expected]))
        return self.event.round_count

    @property
    def is_fully_drawn(self) -> bool:
        if self.event.is_night or not self.rounds:
            return False
        return self.rounds[-1].round.is_final or (len(self.rounds) >= self.round_count and not self.event.has_final)

    @property
    def final_is_next(self) -> bool:
        return self.event.has_final and not self.is_fully_drawn and len(self.rounds) >= max(1, self.round_count)

    @property
    def unfinished(self) -> RoundState | None:
        """The first round that lacks a result, or has a disagreement."""
        return next((each for each in self.rounds if each.missing or each.disputed), None)

    @property
    def is_over(self) -> bool:
        return self.event.is_ended or (
            self.is_fully_drawn and len(self.begun) == len(self.rounds) and not self.unfinished
        )

    @property
    def is_past(self) -> bool:
        """Over, or a night gone by: few people think of ending one."""
        event = self.event
        if self.is_over or not event.is_night:
            return self.is_over
        last = self.rounds[-1].round if self.rounds else None
        if last and last.drawn_at and last.drawn_at >= timezone.now() - LINGERS:
            return False
        return max(event.day, last.day if last else event.day) < timezone.localdate()

    def forfeited_by_leaving(self, player: Player | None) -> TableState | None:
        """Their table in a tournament's round, while the site knows of no game there."""
        state = self.current.table_of(player) if self.current and self.event.kind == EventKind.TOURNAMENT else None
        return state if state and player in state.playing and not state.is_started and not state.is_settled else None

    @cached_property
    def standings(self) -> list[Ranked]:
        sitters = (line.player for each in self.begun for table in each.tables for line in table.sittings)
        players = {p.pk: p for p in (*self.field, *(sitters if self.event.is_night else ())) if p}
        results = [
            RoundResult(tuple(t.result for t in each.tables), tuple(p.pk for p in each.byes), each.round.is_final)
            for each in self.begun
        ]
        gone = {player.pk for player in self.players(Presence.LEFT)}
        rows = standings(list(players), results, win=self.points_for_a_win)
        return [Ranked(players[row.player], row, row.player in gone) for row in rows]

    @property
    def points_for_a_win(self) -> int:
        """One for each opponent at a full table."""
        return self.event.table_size - 1

    @property
    def has_results(self) -> bool:
        return any(table.result.lines for each in self.begun for table in each.tables)

    @property
    def podium(self) -> list[Ranked]:
        return [row for row in self.standings if row.standing.rank <= 3 and row.standing.took_part]


def _with_results(tables: QuerySet[EventTable]) -> Iterable[EventTable]:
    loaded = tables.select_related("game", "sheet", "play__title").defer("game__snapshot").order_by("number", "pk")
    return loaded.prefetch_related("players", "forfeits", "objections__by", "play__participations__player")


def table_state(table: EventTable) -> TableState:
    """As it is stored now. Raises DoesNotExist once its round has been drawn again."""
    for fresh in _with_results(EventTable.objects.filter(pk=table.pk).select_related("night__event__club")):
        return TableState(fresh, fresh.night.event)
    raise EventTable.DoesNotExist


def smallest_table(title: Title | None, size: int) -> int:
    kind = KINDS.get(title.kind) if title else None
    return max(SMALLEST_TABLE, min(kind.min_players, size)) if kind else SMALLEST_TABLE


def tonight(club: Club) -> Event | None:
    """The night under way, or planned for today."""
    nights = club.events.filter(kind=EventKind.NIGHT, is_ended=False)
    lately = nights.filter(rounds__drawn_at__gte=timezone.now() - LINGERS).order_by("-rounds__drawn_at").first()
    return lately or nights.filter(day=timezone.localdate()).first()


def not_past(events: QuerySet[Event]) -> list[Event]:
    """Those to come, and the unfinished ones with a round that is recent or still to come."""
    today = timezone.localdate()
    recent = Q(day__gte=today) | Q(drawn_at__gte=timezone.now() - LINGERS)
    recent |= ~Q(event__kind=EventKind.NIGHT) & Q(day__gte=today - timedelta(days=31))
    running = Round.objects.filter(recent, event__in=events.values("pk")).values("event")
    near = events.filter(Q(day__gte=today) | Q(pk__in=running), is_ended=False)
    return [event for event in near if event.is_night or not Progress(event).is_over]
