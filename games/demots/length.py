"""How long a timed game has left."""

from math import ceil
from typing import Any

from games.tables.table import Table


def last_round_at(table: Table) -> float | None:
    """When the set length will have passed, unless the game has none or the last round has been called."""
    game = table.game
    if not game.options["minutes"] or game.started_at is None or table.state.last_round:
        return None
    return game.started_at.timestamp() + game.stood_still + 60 * float(game.options["minutes"])


def time_left(table: Table) -> dict[str, Any] | None:
    if (deadline := last_round_at(table)) is None:
        return None
    paused_at = table.game.paused_at
    return {
        "key": (deadline, paused_at),
        "deadline": f"{deadline:.2f}",
        "paused_at": f"{paused_at:.2f}" if paused_at else "",
        "minutes": max(ceil((deadline - (paused_at or table.now)) / 60), 0),
    }
