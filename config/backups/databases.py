"""Replacing a whole database, all or nothing. Inside `replacing_database` the connection reaches an empty one."""

import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from pathlib import Path

from django.apps import apps
from django.conf import settings
from django.db import connection, transaction

from config.backups import copies
from config.database.failures import is_damaged_database

DRAFT_PREFIX = "restoring-"


def replacing_database() -> AbstractContextManager[None]:
    return _replacing_sqlite() if connection.vendor == "sqlite" else _replacing_postgresql()


def empty_database() -> None:
    with replacing_database():
        connection.ensure_connection()


def clear_abandoned_drafts() -> None:
    """What a killed restore left. The caller holds the lock that a running one would."""
    for folder in Path(settings.DATA_DIR).glob(f"{DRAFT_PREFIX}*"):
        if all(file.name.startswith("tablee.sqlite3") for file in folder.glob("*")):
            shutil.rmtree(folder, ignore_errors=True)


@contextmanager
def _replacing_sqlite() -> Iterator[None]:
    live = Path(connection.settings_dict["NAME"])
    with tempfile.TemporaryDirectory(prefix=DRAFT_PREFIX, dir=live.parent) as folder:
        draft = Path(folder, live.name)
        _connect_to(draft)
        try:
            yield
        finally:
            _connect_to(live)
        try:
            # SQLite's own copy is one transaction, and keeps the live file and its journal in step.
            with closing(sqlite3.connect(draft)) as source, closing(sqlite3.connect(live)) as target:
                source.backup(target)
        except sqlite3.DatabaseError as error:
            if not is_damaged_database(error):
                raise
            for journal in ("-wal", "-shm"):
                Path(f"{live}{journal}").unlink(missing_ok=True)
            draft.replace(live)


def set_sqlite_files_aside() -> Path:
    """For a database too damaged to back up: a specialist may still get something out of it."""
    live, aside = connection.settings_dict["NAME"], copies.new_path("before-restore", "sqlite3")
    for suffix in ("", "-wal"):
        if Path(f"{live}{suffix}").exists():
            shutil.copyfile(f"{live}{suffix}", f"{aside}{suffix}")
    return aside


def _connect_to(path: Path) -> None:
    connection.close()
    connection.settings_dict["NAME"] = path


@contextmanager
def _replacing_postgresql() -> Iterator[None]:
    with transaction.atomic():
        with connection.cursor() as cursor:
            for table in connection.introspection.table_names():
                if table.startswith(_own_prefixes()):
                    cursor.execute(f"DROP TABLE IF EXISTS {connection.ops.quote_name(table)} CASCADE")
        yield


def _own_prefixes() -> tuple[str, ...]:
    return ("django_", *(f"{app.label}_" for app in apps.get_app_configs()))
