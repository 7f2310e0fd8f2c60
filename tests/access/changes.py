"""Which rows a request inserts, updates or deletes."""

import re
from contextlib import contextmanager
from typing import NamedTuple

from django.apps import apps
from django.db import connection, transaction

WRITE = re.compile(r'(?:INTO|UPDATE|DELETE FROM)\s+"?(\w+)')
# A session is the browser's own memory, and checkpoints of standings are a cache.
IGNORED = {"sessions.Session", "clubs.Checkpoint"}
MODELS = {
    model._meta.db_table: model
    for model in apps.get_models(include_auto_created=True)
    if model._meta.label not in IGNORED and not model._meta.proxy
}


class Change(NamedTuple):
    verb: str
    table: str
    pk: object


def rows_of(table):
    model = MODELS[table]
    columns = [field.attname for field in model._meta.concrete_fields]
    return {row[0]: row for row in model._base_manager.order_by().values_list("pk", *columns)}


@contextmanager
def _hearing_statements(hear):
    def wrapper(execute, sql, *arguments):
        hear(sql)
        return execute(sql, *arguments)

    if connection.vendor != "sqlite":
        with connection.execute_wrapper(wrapper):
            yield
        return
    # On SQLite, `games.tables.store` goes round Django's cursor.
    connection.connection.set_trace_callback(hear)
    try:
        yield
    finally:
        connection.connection.set_trace_callback(None)


class Watcher:
    """Compares with the database as it was at the start. Only the tables that a statement wrote to are read again."""

    def __init__(self):
        self.before, self.written = {table: rows_of(table) for table in MODELS}, set()

    @contextmanager
    def then_undo(self):
        self.written = set()
        with transaction.atomic(), _hearing_statements(lambda sql: self.written.update(WRITE.findall(sql))):
            yield
            transaction.set_rollback(True)

    def changes(self):
        found = []
        for table in sorted(self.written & MODELS.keys()):
            before, after = self.before[table], rows_of(table)
            found += [Change("inserted", table, pk) for pk in after.keys() - before.keys()]
            found += [Change("deleted", table, pk) for pk in before.keys() - after.keys()]
            found += [Change("updated", table, pk) for pk in before.keys() & after.keys() if before[pk] != after[pk]]
        return found
