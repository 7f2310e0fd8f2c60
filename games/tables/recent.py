"""Tables lately read or played on, kept for the requests that follow. They are for reading only."""

import time
from contextlib import suppress

from django.conf import settings

from games.tables.store import Pulse
from games.tables.table import Table

# What changes without a revision, such as a seat's token, is never asked of them.
FRESH_SECONDS = 1
MOST_KEPT = 400
_tables: dict[str, Table] = {}


def keep(table: Table) -> Table:
    """Only as it stands in the database."""
    if settings.SERVING:
        _tables.pop(table.game.code, None)
        # Another thread may be making room too.
        with suppress(KeyError, RuntimeError):
            if len(_tables) >= MOST_KEPT:
                del _tables[next(iter(_tables))]
        _tables[table.game.code] = table
    return table


def find(code: str, pulse: Pulse, *, within: float = FRESH_SECONDS) -> Table | None:
    """A page shows the time at which its table was read. Whoever draws none may take an older one."""
    table, now = _tables.get(code), time.time()
    if table and table.game.revision == pulse.revision and 0 <= now - table.now < within:
        return None if pulse.is_due(now) else table
    return None
