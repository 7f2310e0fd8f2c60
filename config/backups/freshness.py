"""Tells a site that holds only its starter content, which a restore may replace without asking."""

import hashlib
from pathlib import Path

from django.conf import settings
from django.db import connection

from cards.toolkit.files import write_whole
from config.backups import rows, schema

UNFINISHED = "unfinished"
# Nobody can use a site without leaving a row in one of these.
SIGNS_OF_USE = {"accounts_user", "accounts_guest", "games_game", "scoring_sheet"}
CHANGED_BY_SERVING = {"games_heartbeat"}


def begin_first_start() -> None:
    _write_mark(UNFINISHED)


def is_first_start_unfinished() -> bool:
    if not _mark().exists() or _mark().read_text("ascii") != UNFINISHED:
        return False
    # The folder may have been pointed at another database since.
    tables = SIGNS_OF_USE.intersection(connection.introspection.table_names())
    with connection.cursor() as cursor:
        for table in tables:
            cursor.execute(f"SELECT 1 FROM {table} LIMIT 1")
            if cursor.fetchone():
                return False
    return True


def remember_fresh_site() -> None:
    _write_mark(_fingerprint())


def forget() -> None:
    _mark().unlink(missing_ok=True)


def holds_data() -> bool:
    if not connection.introspection.table_names() or is_first_start_unfinished():
        return False
    if not _mark().exists() or not schema.known_migrations().issuperset(schema.applied_migrations()):
        return True
    return _mark().read_text("ascii") != _fingerprint()


def _write_mark(text: str) -> None:
    write_whole(_mark(), text.encode("ascii"), sync=False)


def _mark() -> Path:
    return Path(settings.DATA_DIR) / "fresh-fingerprint"


def _fingerprint() -> str:
    digest = hashlib.sha256()
    for name, model in sorted(schema.tables_after(schema.applied_migrations()).items()):
        if name in CHANGED_BY_SERVING:
            continue
        digest.update(name.encode())
        for line in rows.read_rows(model):
            digest.update(line)
    return digest.hexdigest()
