"""The few statements of a poll and a move, in SQL: through the ORM they would cost about twice as much."""

import json
from collections.abc import Sequence
from functools import cache
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model

from games.models import Game, LogEntry, Seat

M = TypeVar("M", bound=Model)
GAME_COLUMNS = (
    *("revision", "snapshot", "chance_counter", "clocks", "awaiting"),
    *("due_at", "moved_at", "paused_at", "paused_by_host"),
)
LOG_COLUMNS = ("game_id", "number", "seat_number", "decision", "move", "events", "by", "at")
UPDATE_GAME = "UPDATE games_game SET {} WHERE id = %s".format(", ".join(f"{name} = %s" for name in GAME_COLUMNS))
INSERT_ENTRY = "INSERT INTO games_logentry ({}) VALUES ({})".format(
    ", ".join(f'"{name}"' for name in LOG_COLUMNS), ", ".join(["%s"] * len(LOG_COLUMNS))
)


def read_pulse(code: str) -> tuple[int, float | None] | None:
    """A game's revision, and when it next needs settling."""
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.execute("SELECT revision, due_at FROM games_game WHERE code = %s", [code])
        pulse: tuple[int, float | None] | None = cursor.fetchone()
    return pulse


def read_game(code: str, *, lock: bool) -> Game | None:
    # SQLite has no row locks: there, the transaction itself makes writers take turns.
    locking = " FOR UPDATE" if lock and connections[DEFAULT_DB_ALIAS].features.has_select_for_update else ""
    return next(iter(select(Game, f"code = %s{locking}", [code])), None)


def read_seats(game: Game) -> list[Seat]:
    seats = select(Seat, "game_id = %s ORDER BY id", [game.pk])
    for seat in seats:
        seat._state.fields_cache["game"] = game
    return seats


def write_steps(game: Game, entries: Sequence[LogEntry]) -> None:
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.execute(UPDATE_GAME, [*_values(game, GAME_COLUMNS), game.pk])
        cursor.executemany(INSERT_ENTRY, [_values(entry, LOG_COLUMNS) for entry in entries])


def select(model: type[M], where: str, parameters: Sequence[Any]) -> list[M]:
    """Whole rows of a model, for a constant `where` clause."""
    connection = connections[DEFAULT_DB_ALIAS]
    statement, names, converters = _reader(model)
    with connection.cursor() as cursor:
        cursor.execute(statement + where, parameters)
        rows = [list(row) for row in cursor.fetchall()]
    for row in rows:
        for index, column, convert in converters:
            row[index] = convert(row[index], column, connection)
    return [model.from_db(DEFAULT_DB_ALIAS, names, row) for row in rows]


@cache
def _reader(model: type[Model]) -> tuple[str, list[str], list[tuple[int, Any, Any]]]:
    connection = connections[DEFAULT_DB_ALIAS]
    fields = model._meta.concrete_fields
    columns = [field.cached_col for field in fields]
    converters = [
        (index, column, convert)
        for index, column in enumerate(columns)
        for convert in connection.ops.get_db_converters(column) + column.get_db_converters(connection)
    ]
    listed = ", ".join(f'"{field.column}"' for field in fields)
    return f"SELECT {listed} FROM {model._meta.db_table} WHERE ", [field.attname for field in fields], converters


def _values(row: Model, columns: Sequence[str]) -> list[Any]:
    values = (getattr(row, name) for name in columns)
    return [json.dumps(value, separators=(",", ":")) if isinstance(value, dict | list) else value for value in values]
