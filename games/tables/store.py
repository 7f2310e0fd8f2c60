"""The few statements of a poll and a move, in SQL: building them through the ORM costs more than running them."""

from collections.abc import Callable, Sequence
from datetime import UTC
from functools import cache
from typing import Any, NamedTuple, TypeVar

import orjson
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import BooleanField, DateTimeField, Field, JSONField, Model
from django.db.models.base import ModelState

from games.models import Game, LogEntry, Seat

M = TypeVar("M", bound=Model)
Converter = Callable[[Any], Any]
GAME_COLUMNS = (
    *("revision", "snapshot", "chance_counter", "clocks", "awaiting"),
    *("due_at", "moved_at", "paused_at", "paused_by_host", "stood_still"),
)
LOG_COLUMNS = ("game_id", "number", "seat_number", "decision", "move", "events", "by", "at")
INSERT_ENTRY = "INSERT INTO games_logentry ({}) VALUES ({})".format(
    ", ".join(f'"{name}"' for name in LOG_COLUMNS), ", ".join(["%s"] * len(LOG_COLUMNS))
)
HELD_SEATS = """
    SELECT seat.id, false FROM games_seat seat
    JOIN games_seat_holders held ON held.seat_id = seat.id JOIN accounts_guest guest ON guest.id = held.guest_id
    WHERE seat.game_id = %s AND guest.token_hash = %s
    UNION ALL SELECT seat.id, true FROM games_seat seat
    JOIN games_seat_borrowers lent ON lent.seat_id = seat.id JOIN accounts_guest guest ON guest.id = lent.guest_id
    WHERE seat.game_id = %s AND guest.token_hash = %s
"""
SEAT_WITH_TOKEN = """
    SELECT seat.id, game.id, game.revision, game.due_at
    FROM games_seat seat JOIN games_game game ON game.id = seat.game_id
    WHERE game.code = %s AND seat.token_hash = %s AND seat.presence != 'removed'
"""
# Locking a table, pausing it or sending a late text can be done without end: the log keeps the latest few of each.
REPEATS_KEPT = 4
FORGET_REPEATS = f"""
    DELETE FROM games_logentry WHERE game_id = %s AND events = %s AND number <= (
        SELECT number FROM games_logentry WHERE game_id = %s AND events = %s
        ORDER BY number DESC LIMIT 1 OFFSET {REPEATS_KEPT}
    )
"""
LATEST_EVENTS = """
    SELECT number, seat_number, "by", events FROM games_logentry
    WHERE game_id = %s AND number <= %s ORDER BY number DESC LIMIT %s
"""
STEPS = "SELECT seat_number, decision, events FROM games_logentry WHERE game_id = %s AND number > %s AND number <= %s"
SKIPS = """
    SELECT events FROM games_logentry
    WHERE game_id = %s AND number <= %s AND seat_number IS NULL AND CAST(events AS TEXT) LIKE %s
"""


def as_json(value: Any) -> bytes:
    return orjson.dumps(value, option=orjson.OPT_NON_STR_KEYS)


def rows(statement: str, parameters: Sequence[Any]) -> list[tuple[Any, ...]]:
    """Run a statement, and return its rows if it has any."""
    return _run(statement, parameters)[0]


def changed(statement: str, parameters: Sequence[Any]) -> int:
    """Run a statement, and return how many rows it has changed."""
    return _run(statement, parameters)[1]


def _run(statement: str, parameters: Sequence[Any]) -> tuple[list[tuple[Any, ...]], int]:
    connection = connections[DEFAULT_DB_ALIAS]
    # On SQLite, Django's cursor costs as much as these statements. It is kept wherever queries are being counted.
    if connection.vendor == "sqlite" and connection.connection and not connection.queries_logged:
        with connection.wrap_database_errors:
            direct = connection.connection.execute(statement.replace("%s", "?"), parameters)
            return direct.fetchall(), direct.rowcount
    with connection.cursor() as cursor:
        cursor.execute(statement, parameters)
        return list(cursor.fetchall()) if cursor.description else [], cursor.rowcount


class Pulse(NamedTuple):
    pk: int
    revision: int
    due_at: float | None  # when the game next needs settling
    reactions: str = "{}"  # as JSON, which most polls need not read

    def is_due(self, now: float) -> bool:
        return self.due_at is not None and self.due_at <= now


def read_pulse(code: str, *, lock: bool = False) -> Pulse | None:
    found = rows(f"SELECT id, revision, due_at, reactions FROM games_game WHERE code = %s{_locking(lock)}", [code])
    return Pulse(*found[0]) if found else None


def read_seat_with_token(code: str, token_hash: str) -> tuple[int, Pulse] | None:
    """The seat's id, and its game's pulse."""
    found = rows(SEAT_WITH_TOKEN, [code, token_hash])
    return (found[0][0], Pulse(*found[0][1:])) if found else None


def read_game(code: str, *, lock: bool) -> Game | None:
    return next(iter(select(Game, f"code = %s{_locking(lock)}", [code])), None)


def read_seats(game: Game) -> list[Seat]:
    seats = select(Seat, "game_id = %s ORDER BY id", [game.pk])
    for seat in seats:
        seat._state.fields_cache = {"game": game}
    return seats


def read_held_seats(game: Game, token_hash: str) -> dict[int, bool]:
    """The ids of this game's seats that one browser holds, and whether it is only lent to each."""
    return {seat: bool(lent) for seat, lent in rows(HELD_SEATS, [game.pk, token_hash] * 2)}


def read_events(game: Game, most: int) -> list[tuple[int, int | None, str, list[Any]]]:
    """The number, seat, actor and events of the latest steps, newest first."""
    known = vars(game).setdefault("_events_read", {})
    if (key := (game.revision, most)) not in known:
        found = rows(LATEST_EVENTS, [game.pk, *key])
        known[key] = [(*step, [] if events == "[]" else orjson.loads(events)) for *step, events in found]
    return list(known[key])


def read_steps(game: Game, since: int) -> list[tuple[int | None, str, bool]]:
    """Each step after that revision: its seat, the decision that it answered, and whether it told any event."""
    known = vars(game).setdefault("_steps_read", {})
    if (key := (since, game.revision)) not in known:
        known[key] = [(seat, decision, events != "[]") for seat, decision, events in rows(STEPS, [game.pk, *key])]
    return list(known[key])


def read_skips(game: Game) -> list[dict[str, Any]]:
    """The announcements that the host has not waited for someone."""
    found = rows(SKIPS, [game.pk, game.revision, '%"skipped"%'])
    return [event for (events,) in found for event in orjson.loads(events) if event.get("act") == "skipped"]


def write_steps(game: Game, entries: Sequence[LogEntry]) -> None:
    update(game, GAME_COLUMNS)
    for entry in entries:
        rows(INSERT_ENTRY, _values(entry, LOG_COLUMNS))
        if entry.events and entry.events[0]["type"] == "table":
            rows(FORGET_REPEATS, _values(entry, ("game_id", "events")) * 2)


def update(row: Model, columns: tuple[str, ...]) -> None:
    rows(_updater(row._meta.db_table, columns), [*_values(row, columns), row.pk])


def select(model: type[M], where: str, parameters: Sequence[Any]) -> list[M]:
    """Whole rows of a model, for a constant `where` clause. Like unpickling, it calls no `__init__`."""
    statement, names, converters = _reader(model)
    found = []
    for row in rows(statement + where, parameters):
        instance, state = model.__new__(model), ModelState()
        state.adding, state.db = False, DEFAULT_DB_ALIAS
        fields = vars(instance)
        fields.update(zip(names, row, strict=True), _state=state)
        for name, convert in converters:
            if fields[name] is not None:
                fields[name] = convert(fields[name])
        found.append(instance)
    return found


def _locking(wanted: bool) -> str:
    # SQLite has no row locks: there, the transaction itself makes writers take turns.
    return " FOR UPDATE" if wanted and connections[DEFAULT_DB_ALIAS].features.has_select_for_update else ""


@cache
def _updater(table: str, columns: tuple[str, ...]) -> str:
    return f"UPDATE {table} SET {', '.join(f'{name} = %s' for name in columns)} WHERE id = %s"


@cache
def _reader(model: type[Model]) -> tuple[str, list[str], list[tuple[str, Converter]]]:
    fields = model._meta.concrete_fields
    converters = [(field.attname, convert) for field in fields for convert in _converters(field)]
    listed = ", ".join(f'"{field.column}"' for field in fields)
    return f"SELECT {listed} FROM {model._meta.db_table} WHERE ", [field.attname for field in fields], converters


def _converters(field: "Field[Any, Any]") -> list[Converter]:
    if isinstance(field, BooleanField | JSONField):
        return [] if isinstance(field, BooleanField) else [orjson.loads]
    if isinstance(field, DateTimeField):
        # Both databases answer in UTC, which SQLite leaves unsaid.
        return [lambda moment: moment.replace(tzinfo=UTC)]
    connection, column = connections[DEFAULT_DB_ALIAS], field.cached_col

    def bound(convert: Callable[..., Any]) -> Converter:
        return lambda value: convert(value, column, connection)

    return [bound(each) for each in connection.ops.get_db_converters(column) + column.get_db_converters(connection)]


def _values(row: Model, columns: Sequence[str]) -> list[Any]:
    values = map(vars(row).__getitem__, columns)
    return [as_json(value).decode() if isinstance(value, dict | list) else value for value in values]
