"""A table's rows as JSON lines, the same from SQLite and from PostgreSQL."""

import base64
import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from itertools import islice
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.models import Field, JSONField, Model
from django.utils.duration import duration_iso_string

BATCH = 500


def stored_fields(model: type[Model]) -> dict[str, "Field[Any, Any]"]:
    return {str(field.column): field for field in model._meta.local_concrete_fields if not field.generated}


@contextmanager
def snapshot() -> Iterator[None]:
    """Reads inside see one instant and hold up no move. On SQLite, `atomic` would take the write lock."""
    if connection.in_atomic_block:
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute("BEGIN DEFERRED" if connection.vendor == "sqlite" else "BEGIN ISOLATION LEVEL REPEATABLE READ")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def read_rows(model: type[Model]) -> Iterator[bytes]:
    names = [field.attname for field in stored_fields(model).values()]
    encode = json.JSONEncoder(separators=(",", ":"), default=_as_text).encode
    for row in model._base_manager.order_by("pk").values_list(*names).iterator(BATCH):
        yield f"{encode(row)}\n".encode()


def insert_rows(model: type[Model], columns: list[str], lines: Iterable[bytes]) -> int:
    """In SQL, since saving through a model would stamp `auto_now` fields anew."""
    fields, quote = [stored_fields(model)[column] for column in columns], connection.ops.quote_name
    listed, places = ", ".join(map(quote, columns)), ", ".join(["%s"] * len(columns))
    statement = f"INSERT INTO {quote(model._meta.db_table)} ({listed}) VALUES ({places})"
    database = connections[DEFAULT_DB_ALIAS]
    rows = ([_for_database(*cell, database) for cell in zip(fields, json.loads(line), strict=True)] for line in lines)
    count = 0
    with connection.cursor() as cursor:
        while batch := list(islice(rows, BATCH)):
            cursor.executemany(statement, batch)
            count += len(batch)
    return count


def _as_text(value: object) -> str:
    if isinstance(value, bytes | memoryview):
        return base64.b64encode(value).decode()
    return duration_iso_string(value) if isinstance(value, timedelta) else str(value)


def _for_database(field: "Field[Any, Any]", value: Any, database: Any) -> Any:
    if value is None:
        return field.get_db_prep_value(None, database) if isinstance(field, JSONField) and not field.null else None
    return field.get_db_prep_save(field.to_python(value), database)
