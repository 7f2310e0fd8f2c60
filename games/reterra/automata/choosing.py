"""An automaton's next move. Both levels judge moves alike; the novice's judgement is blurred."""

from enum import StrEnum
from random import Random

from cards.buildings.powers import Piece
from games.reterra.automata import prospects, worth
from games.reterra.rules import moves, powers
from games.reterra.rules.community import Built, Put, is_free_gear
from games.reterra.rules.state import Phase, View, score_of
from games.tables.rules import Move


class Level(StrEnum):
    NOVICE = "novice"
    SEASONED = "seasoned"


# How far off, in points, each level may be about a move. The seasoned one only draws lots between equals.
BLUR = {Level.NOVICE: 9.0, Level.SEASONED: 0.01}


def choose(view: View, level: Level, random: Random) -> Move:
    def blurred(value: float) -> float:
        return value + BLUR[level] * random.random()

    match view.phase:
        case Phase.TILE:
            best = max(prospects.options(view), key=lambda option: blurred(option.value))
            if view.can_replace and not view.box.tiles[best.tile].source:
                return moves.REPLACE
            return moves.tile_move(best.tile, best.place, best.turns)
        case Phase.BUILD:
            values = {deed: _settling_value(view, deed) for deed in moves.settlements(view)}
            deed = max(values, key=lambda deed: blurred(values[deed]))
            patient = level is Level.SEASONED and prospects.gear_promise(view.mine, prospects.hope(view)) > values[deed]
            return moves.PASS if patient else moves.settling_move(view, deed)
        case Phase.POWER:
            return moves.power_move(max(moves.power_targets(view), key=lambda at: blurred(_power_value(view, at))))
        case _:
            return moves.CONFIRM


def _settling_value(view: View, deed: Built | Put) -> float:
    """What it scores, plus the promise of the gears that it leaves free."""
    points = worth.on_site(view, deed) if isinstance(deed, Built) else 1
    return points + prospects.gear_promise(view.mine.plus(deed), prospects.hope(view))


def _power_value(view: View, target: powers.Target) -> float:
    seat, spot = target
    piece, community = powers.power_of(view.mine, view.tasks[0]).piece, view.communities[seat]
    after = score_of(community.plus(Put(view.turn, piece, spot)), seat, view.communities).total
    blocked = prospects.hope(view) / 2 * is_free_gear(community.cells[spot])
    if seat == view.seat:
        return after - blocked
    before = score_of(community, seat, view.communities).total
    # Between two neighbours, junk goes to the one ahead and gifts to the one behind.
    return before - after + blocked + before / 20 * (1 if piece is Piece.JUNK else -1)
