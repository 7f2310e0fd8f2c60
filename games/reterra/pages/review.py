"""A game as it stood after any of its turns. Only what the whole table saw."""

from typing import Any

from games.reterra.pages import parts
from games.reterra.pages.drawing import Frame
from games.reterra.pages.parts import Board
from games.reterra.rules.state import scores, view
from games.tables.table import Table


def review_page(table: Table, wanted: int) -> dict[str, Any]:
    """`wanted` counts the turns played; 0 is the set-up."""
    seen, seats = view(table.state, None), table.numbered
    played = min(max(wanted, 0), seen.turn)
    turn = played - 1
    after = [community.before(played) for community in seen.communities]
    totals = scores(after)
    boards = []
    for number in map(seen.player_of, range(seen.players)):
        news = [deed for deed in after[number].deeds if played and deed.turn == turn]
        boards.append(Board(seats[number], after[number], totals[number], Frame.around(seen.communities[number]), news))
    context = {"played": played, "last": seen.turn, "boards": boards, "stock": parts.shown_cards(seen.box.cards)}
    if not played:
        return context
    player = seen.player_of(turn)
    before = scores([community.before(turn) for community in seen.communities])[player]
    return context | {
        "round": turn // seen.players + 1,
        "active": seats[player],
        "told": parts.told_turn(seen, turn, seats),
        "row": parts.offers(seen.box, seen.past[turn].row),
        "changes": parts.changes(before, totals[player]),
    }
