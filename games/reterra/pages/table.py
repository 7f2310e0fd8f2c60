"""The context of a table's page and of its shared screen."""

from typing import Any

from cards.buildings.wording import signed
from games.reterra import selectors
from games.reterra.pages import parts
from games.reterra.pages.drawing import Frame
from games.reterra.pages.parts import Board
from games.reterra.pages.turn import turn_form
from games.reterra.rules.state import ROUNDS, Phase, View, scores, view
from games.tables.table import Table
from games.tables.viewer import Viewer
from scoring.presentation.presenting import sheet_view
from scoring.presentation.wording import line_names


def table_page(table: Table, viewer: Viewer) -> dict[str, Any]:
    seats = table.numbered
    seen = view(table.state, viewer.seat.number if viewer.seat else None)
    since = _first_unseen_turn(seen)
    boards = _boards(table, seen, since)
    mine = None if seen.seat is None or seen.phase is Phase.OVER else boards[seen.seat]
    in_order = [boards[seen.player_of(turn)] for turn in range(seen.players)]
    is_deciding = viewer.decision is not None and not table.is_paused
    context = {
        "round": seen.round,
        "rounds": ROUNDS,
        "active": None if seen.active is None else seats[seen.active],
        "boards": in_order,
        "mine": mine,
        "others": [board for board in in_order if board is not mine],
        "row": parts.offers(seen.box, seen.row),
        # On a shared device, secret tiles show only during their owner's turn, and only when asked for.
        "hand": parts.offers(seen.box, seen.hand if is_deciding or not viewer.shares_device else ()),
        "stock": parts.stock(seen),
        "recent": [parts.told_turn(seen, turn, seats) for turn in range(since, seen.turn)],
        "turn": turn_form(seen, mine.frame, seats) if mine and is_deciding else None,
        "turns_played": seen.turn,
        # A turn's form stays as it is, with what is ticked in it, until its decision is answered.
        "stage_key": viewer.decision.id if viewer.decision and is_deciding else None,
    }
    return context | (_ending(table, in_order) if seen.phase is Phase.OVER else {})


def _first_unseen_turn(seen: View) -> int:
    """The turn after the last one that this seat played itself. Watchers get the last round."""
    if seen.phase is Phase.OVER:
        return seen.turn
    own = (turn for turn in reversed(range(seen.turn)) if seen.player_of(turn) == seen.seat)
    last = next((turn for turn in own if not seen.past[turn].stood_in), -1)
    return max(last + 1, seen.turn - seen.players * (1 if seen.seat is None else 3))


def _boards(table: Table, seen: View, since: int) -> list[Board]:
    boards = []
    for number, score in enumerate(scores(seen.communities)):
        community, is_mine = seen.communities[number], number == seen.seat and seen.phase is not Phase.OVER
        # The player's frame holds still while a turn is drafted.
        frame = Frame.around(seen.confirmed[number], with_room=True) if is_mine else Frame.around(community)
        ringed_from = seen.turn if is_mine and community is not seen.confirmed[number] else since
        news = [deed for deed in community.deeds if deed.turn >= ringed_from]
        boards.append(Board(table.numbered[number], community, score, frame, news, with_room=is_mine))
    return boards


def _ending(table: Table, boards: list[Board]) -> dict[str, Any]:
    ranked = sorted(boards, key=lambda board: board.seat.rank or 0)
    sheet = selectors.sheet_of(table.game)
    return {
        "others": ranked,
        "sheet": sheet,
        "result": sheet and sheet_view(sheet),
        "lines": [(name, [signed(board.score.lines[line]) for board in ranked]) for line, name in line_names().items()],
    }
