"""Opening a table for change, and everything that then happens by itself: deadlines, automata, the end."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

import orjson
from django.conf import settings
from django.db import transaction
from django.utils import timezone

from games.models import HOST, Actor, Game, Presence, Seat, Status
from games.tables import ports, recent, rests, store
from games.tables.kinds import kind_of
from games.tables.rules import Decision
from games.tables.services import outages
from games.tables.services.presence import set_presence, update_pause
from games.tables.table import Table

logger = logging.getLogger(__name__)
# A move sent as the clock shows zero must still arrive in time.
GRACE_SECONDS = 2
STEADY_SECONDS = 60


@contextmanager
def locked_table(code: str) -> Iterator[Table]:
    """One short transaction that holds the game. Every change to a table happens inside one."""
    while True:
        with transaction.atomic():
            table = Table.read(code, lock=True)
            if not _follows_an_outage(table):
                if _is_due(table):
                    settle(table)
                yield table
                if table.unsaved:
                    settle(table)
                    table.save()
                return
        # With the table let go, since this takes every game in turn.
        outages.catch_up()


def refresh_after_commit(code: str) -> None:
    """Have a table's open pages redraw. It comes after the commit, so that a game is never locked second."""

    def announce() -> None:
        with locked_table(code) as table:
            table.announce("refresh")

    transaction.on_commit(announce)


@contextmanager
def held_table(code: str) -> Iterator[Table]:
    """Holds the game as `locked_table` does, for a write that is no step of it, such as a draft. For reading only.

    Most of these find the table as the last one left it, and need not read it again.
    """
    with transaction.atomic():
        pulse = store.read_pulse(code, lock=True)
        if pulse and not pulse.is_due(time.time()):
            table = recent.find(code, pulse, within=STEADY_SECONDS) or recent.keep(Table.read(code))
            table.game.reactions = orjson.loads(pulse.reactions)
            yield table
            return
    with locked_table(code) as table:
        yield table


def current_table(code: str) -> Table:
    """A table to read, with any passed deadline settled first."""
    table = Table.read(code)
    if not _is_due(table):
        return table
    with locked_table(code) as table:
        return table


def settle_due_games() -> None:
    for code in list(Game.objects.filter(due_at__lte=time.time()).values_list("code", flat=True)):
        try:
            current_table(code)
        except Exception:
            logger.exception("A table could not be settled")


def settle(table: Table) -> None:
    while table.is_playing:
        if kind_of(table).rules.outcome(table.state):
            _finish(table)
            break
        update_pause(table)
        _wind_clocks(table)
        if table.is_paused:
            break
        if step := kind_of(table).timing.scheduled_step(table):
            table.record(step, by=Actor.TABLE)
        elif not _play_overdue(table):
            break
    _publish_awaited(table)


def play_for(table: Table, seat: Seat, decision: Decision, *, by: str) -> bool:
    """Answer for a person every decision on this one's clock. True if that counts as a miss."""
    missed = False
    while (current := table.decision_of(seat)) and current.clock == decision.clock:
        move = kind_of(table).rules.absent_move(table, seat)
        missed = missed or kind_of(table).timing.counts_as_miss(current, move)
        table.record(kind_of(table).rules.play(table, seat, move), by=by, seat=seat, decision=current.id)
    return missed


def _follows_an_outage(table: Table) -> bool:
    return (settings.SERVING or _is_due(table)) and not outages.is_accounted_for(table.now)


def _is_due(table: Table) -> bool:
    return table.game.due_at is not None and table.game.due_at <= table.now


def _awaited(table: Table) -> list[tuple[Seat, Decision]]:
    seats = table.numbered
    return [(seats[number], decision) for number, decision in table.waiting.items()]


def _answers_itself(seat: Seat) -> bool:
    return bool(seat.automaton) or not seat.is_present


def _clock_name(seat: Seat, decision: Decision) -> str:
    return f"{decision.clock}/{seat.number}" if _answers_itself(seat) else decision.clock


def _wind_clocks(table: Table) -> None:
    running, clocks = table.game.clocks, {}
    start = cache(lambda: (table.game.paused_at or table.now) + kind_of(table).timing.intermission(table))
    for seat, decision in _awaited(table):
        name = _clock_name(seat, decision)
        if name in running:
            clocks[name] = running[name]
        elif _answers_itself(seat):
            clocks[name] = start() + kind_of(table).timing.automaton_delay(table, decision)
        elif seconds := kind_of(table).timing.seconds_for(table, decision):
            clocks[name] = start() + seconds
    table.game.clocks = clocks
    if (table.game.back_on or rests.has_quiet_nights(table.game)) and not table.is_paused:
        _spare_rests(table)


def _spare_rests(table: Table) -> None:
    """Running clocks too, which a pause or an extension may have pushed into the night."""
    game = table.game
    for decision in {each.clock: each for _seat, each in _awaited(table) if each.clock in game.clocks}.values():
        seconds = kind_of(table).timing.seconds_for(table, decision)
        game.clocks[decision.clock] = rests.rested_deadline(game, game.clocks[decision.clock], seconds)


def _due_at(table: Table, seat: Seat, decision: Decision) -> float | None:
    deadline: float | None = table.game.clocks.get(_clock_name(seat, decision))
    return deadline and deadline + (0 if _answers_itself(seat) else GRACE_SECONDS)


def _play_overdue(table: Table) -> bool:
    overdue = [(s, d) for s, d in _awaited(table) if (due := _due_at(table, s, d)) and due <= table.now]
    absentees = []
    for seat, decision in overdue:
        if table.decision_of(seat) != decision:
            continue
        if seat.automaton or seat.is_gone:
            step = kind_of(table).rules.play(table, seat, kind_of(table).rules.automaton_move(table, seat))
            table.record(step, by=Actor.AUTOMATON, seat=seat, decision=decision.id)
        elif play_for(table, seat, decision, by=Actor.DEADLINE) and seat.is_present:
            absentees.append((seat, decision))
    # Only now, so that the pause which an absence may cause leaves no overdue draft behind.
    for seat, decision in absentees:
        if kind_of(table).timing.names_who_missed(table, decision):
            table.announce("missed", seat)
        seat.misses += 1
        seat.save(update_fields=["misses"])
        if seat.misses >= kind_of(table).timing.misses_before_away and not kind_of(table).rules.outcome(table.state):
            set_presence(table, seat, Presence.AWAY, by=Actor.DEADLINE)
    return bool(overdue)


def _publish_awaited(table: Table) -> None:
    awaited = [] if table.is_paused else _awaited(table)
    table.game.due_at = min(filter(None, (_due_at(table, *pair) for pair in awaited)), default=None)
    table.game.awaiting = {
        str(seat.number): {"decision": decision.id, "clock": decision.clock, "deadline": table.deadline_of(decision)}
        for seat, decision in awaited
        if not _answers_itself(seat)
    }
    if table.is_playing and not table.is_paused and (decision := kind_of(table).rules.awaited_from_host(table)):
        table.game.awaiting[HOST] = {"decision": decision.id, "clock": decision.clock, "deadline": None}


def _finish(table: Table) -> None:
    game, outcome = table.game, kind_of(table).rules.outcome(table.state)
    assert outcome
    game.status, game.finished_at = Status.FINISHED, timezone.now()
    game.clocks, game.paused_at, game.paused_by_host = {}, None, False
    game.save(update_fields=["status", "finished_at", "abandoned"])
    for number, seat in table.numbered.items():
        seat.rank = outcome.ranks.get(number)
    Seat.objects.bulk_update(table.numbered.values(), ["rank"])
    table.waiting = {}
    _publish_awaited(table)
    table.save()
    ports.clubs().game_finished(game)
