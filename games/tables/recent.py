"""Tables just read or played on, kept for the requests that follow at once. They are for reading only."""

import time

from django.conf import settings

from games.tables.store import Pulse
from games.tables.table import Table

# What changes without a revision, such as a seat's token, is never asked of them.
FRESH_SECONDS = 1
MOST_KEPT = 100
_tables: dict[str, Table] = {}


def keep(table: Table) -> Table:
    """Only once its transaction has been committed."""
    if settings.SERVING:
        if len(_tables) >= MOST_KEPT:
            _tables.clear()
        _tables[table.game.code] = table
    return table


def find(code: str, pulse: Pulse) -> Table | None:
    table, now = _tables.get(code), time.time()
    if table and table.game.revision == pulse.revision and 0 <= now - table.now < FRESH_SECONDS:
        return None if pulse.is_due(now) else table
    return None
