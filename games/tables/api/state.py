from typing import Any

from games.models import Presence, Seat, Status
from games.tables.kinds import kind_of
from games.tables.kinds.presentation import Description
from games.tables.services.playing import RETURN, return_decision
from games.tables.table import Table


def seat_state(table: Table, seat: Seat) -> dict[str, Any]:
    game = table.game
    described = (
        Description("lobby", [], {})
        if game.status == Status.LOBBY
        else kind_of(table).presentation.describe(table, seat)
    )
    awaited = table.decision_of(seat) if seat.is_present and not table.is_paused else None
    decision, moves = (awaited.id, list(described.moves)) if awaited else (None, [])
    if table.is_playing and seat.presence == Presence.AWAY:
        decision, moves = return_decision(seat), [RETURN]
    shared_view = {
        "game": game.kind,
        "pace": game.pace,
        "revision": game.revision,
        "you": seat.number,
        "deadline": awaited and table.deadline_of(awaited),
        "seats": [_describe_seat(other) for other in table.seats if other.number is not None or not other.is_gone],
    }
    return {
        "status": game.status,
        "phase": "paused" if table.is_paused else described.phase,
        "decision": decision,
        "moves": moves,
        "winners": [str(other) for other in table.seats if other.rank == 1],
        "view": shared_view | dict(described.view),
    }


def _describe_seat(seat: Seat) -> dict[str, Any]:
    return {
        "id": seat.pk,
        "number": seat.number,
        "name": seat.name,
        "colour": seat.colour,
        "figure": seat.figure,
        "plays": seat.plays,
        "host": seat.is_host,
        "automaton": bool(seat.automaton),
        "presence": seat.presence,
        "rank": seat.rank,
    }
