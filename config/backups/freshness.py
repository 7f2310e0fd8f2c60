"""Tells a site that holds only its starter content, which a restore may replace without asking."""

import hashlib
from pathlib import Path

from django.conf import settings
from django.db import connection

from config.backups import rows, schema


def remember_fresh_site() -> None:
    _mark().write_text(_fingerprint(), "ascii")


def holds_data() -> bool:
    if not connection.introspection.table_names():
        return False
    if not _mark().exists() or not schema.known_migrations().issuperset(schema.applied_migrations()):
        return True
    return _mark().read_text("ascii") != _fingerprint()


def _mark() -> Path:
    return Path(settings.DATA_DIR) / "fresh-fingerprint"


def _fingerprint() -> str:
    digest = hashlib.sha256()
    for name, model in sorted(schema.tables_after(schema.applied_migrations()).items()):
        digest.update(name.encode())
        for line in rows.read_rows(model):
            digest.update(line)
    return digest.hexdigest()
