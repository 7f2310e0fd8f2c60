"""Setting up, playing a step, taking one back, and the end."""

from dataclasses import replace

from games.reterra.rules import moves, powers
from games.reterra.rules.box import Box
from games.reterra.rules.community import SETUP, Community, Deed, Laid
from games.reterra.rules.state import (
    HAND,
    MOST_PLAYERS,
    ROUNDS,
    ROW,
    SOURCES_REPLACED,
    PastTurn,
    Phase,
    Stage,
    State,
    View,
    scores,
    view,
)
from games.tables.chance import Chance
from games.tables.rules import Decision, Event, IllegalMove, Move, Outcome
from scoring.rules.score import ranks

# Each step is a row of the log. Past this many in one turn, the draft can only go forward.
MOST_STEPS = 300
PHASE_OF_MOVE = {
    "tile": Phase.TILE,
    "replace": Phase.TILE,
    "build": Phase.BUILD,
    "inhabitant": Phase.BUILD,
    "pass": Phase.BUILD,
    "power": Phase.POWER,
    "confirm": Phase.CONFIRM,
}


def tiles_needed(players: int) -> int:
    """Start tiles aside: enough for the row to stay full even if nobody plays a secret tile."""
    return players * (HAND + ROUNDS) + ROW


def setup(players: int, box: Box, chance: Chance) -> State:
    """Start tiles go out by number, in the order of play. Of more than four, four are drawn."""
    numbers = sorted(box.tiles)
    shuffled = [numbers[index] for index in chance.order("tiles", len(numbers))]
    starts = sorted([number for number in shuffled if box.tiles[number].start][:MOST_PLAYERS])
    pile = tuple(number for number in shuffled if not box.tiles[number].start)
    if len(starts) < players or len(pile) < tiles_needed(players):
        raise IllegalMove("too_few_tiles")
    dealt, first = HAND * players, chance.below(players)
    start_tiles = [starts[(seat - first) % players] for seat in range(players)]
    return State(
        box=box,
        first=first,
        communities=tuple(Community(box).plus(Laid(SETUP, tile, (0, 0))) for tile in start_tiles),
        hands=tuple(pile[at : at + HAND] for at in range(0, dealt, HAND)),
        row=pile[dealt : dealt + ROW],
        pile=pile[dealt + ROW :],
    )


def waiting_for(state: State) -> dict[int, Decision]:
    if (seat := state.active) is None:
        return {}
    phase = state.draft[-1].phase if state.draft else Phase.TILE
    return {seat: Decision(f"turn-{state.turn}.{state.step}", phase.value, clock=f"turn-{state.turn}")}


def apply(state: State, seat: int, move: Move, *, stood_in: bool = False) -> tuple[State, list[Event]]:
    """The table hears nothing of a turn until it is confirmed, except that sources were replaced."""
    if move in (moves.TAKE_BACK, moves.TURN_TILE):
        if seat != state.active or not state.draft:
            raise IllegalMove("nothing_to_take_back")
        if state.step >= MOST_STEPS:
            raise IllegalMove("too_many_steps")
        return (_take_back if move == moves.TAKE_BACK else _turn_laid_tile)(state, seat), []
    seen, kind = view(state, seat), move.get("type")
    if not isinstance(kind, str) or kind not in PHASE_OF_MOVE:
        raise IllegalMove("unknown")
    if PHASE_OF_MOVE[kind] is not seen.phase:
        raise IllegalMove("not_now")
    if move == moves.CONFIRM:
        return _confirm(state, seen, stood_in), [{"type": "turn", "seat": seat, "turn": state.turn}]
    if move == moves.REPLACE:
        return _replace_sources(state, seen), [{"type": "replaced", "seat": seat}]
    if kind == "tile":
        stage = _lay(seen, move)
    elif seen.phase is Phase.BUILD:
        stage = _settle(seen, move)
    elif seen.phase is Phase.POWER:
        stage = _use_power(state.draft[-1], seen, move)
    else:
        raise IllegalMove("unknown")
    return replace(state, draft=(*state.draft, stage), step=state.step + 1, taken_back=None), []


def set_forfeit(state: State, seat: int, gone: bool) -> State:
    return replace(state, forfeits=state.forfeits | {seat} if gone else state.forfeits - {seat})


def stop(state: State) -> State:
    return replace(state, stopped=True, draft=(), taken_back=None)


def outcome(state: State) -> Outcome | None:
    """Whoever has left ranks last, whatever their automaton scored."""
    if state.active is not None:
        return None
    return Outcome(dict(enumerate(ranks(scores(state.communities), last=state.forfeits))))


def _take_back(state: State, seat: int) -> State:
    """Undo the draft's last step, with all that it set off. Replacing sources is no part of a draft."""
    laid = state.draft[0].communities[seat].tiles[-1] if len(state.draft) == 1 else None
    return replace(state, draft=state.draft[:-1], step=state.step + 1, taken_back=laid)


def _turn_laid_tile(state: State, seat: int) -> State:
    """Give the draft's tile a quarter turn where it lies, and take back whatever followed it."""
    laid = state.draft[0].communities[seat].tiles[-1]
    return apply(replace(state, draft=()), seat, moves.tile_move(laid.tile, laid.place, (laid.turns + 1) % 4))[0]


def _adding(seen: View, deed: Deed) -> tuple[Community, ...]:
    return tuple(each.plus(deed) if seat == seen.seat else each for seat, each in enumerate(seen.communities))


def _lay(seen: View, move: Move) -> Stage:
    # An unknown tile and another's secret tile get the same answer.
    tile = next((tile for tile in seen.row + seen.hand if tile == move.get("tile")), None)
    place = next((place for place in seen.mine.open_places if list(place) == move.get("place")), None)
    turns = next((turns for turns in range(4) if turns == move.get("turns")), None)
    if tile is None or place is None:
        raise IllegalMove("tile" if tile is None else "place")
    if turns is None or move != moves.tile_move(tile, place, turns):
        raise IllegalMove("unknown")
    communities = _adding(seen, Laid(seen.turn, tile, place, turns, secret=tile in seen.hand))
    if any(cell.gear for cell in seen.box.faces[tile][turns]):
        return Stage(Phase.BUILD, communities)
    return powers.start_powers(communities, seen.me, seen.turn)


def _settle(seen: View, move: Move) -> Stage:
    if move == moves.PASS:
        return powers.start_powers(seen.communities, seen.me, seen.turn)
    for deed in moves.settlements(seen):
        if moves.settling_move(seen, deed) == move:
            return powers.start_powers(_adding(seen, deed), seen.me, seen.turn)
    raise IllegalMove(move["type"])


def _use_power(stage: Stage, seen: View, move: Move) -> Stage:
    for target in moves.power_targets(seen):
        if moves.power_move(target) == move:
            return powers.use_power(stage, seen.me, seen.turn, target)
    raise IllegalMove("power")


def _replace_sources(state: State, seen: View) -> State:
    if not seen.can_replace:
        raise IllegalMove("replace")
    sources = seen.row_sources[:SOURCES_REPLACED]
    pile = state.pile + tuple(sources)
    drawn = dict(zip(sources, pile, strict=False))
    row = tuple(drawn.get(tile, tile) for tile in state.row)
    return replace(state, row=row, pile=pile[len(sources) :], replaced=True, step=state.step + 1, taken_back=None)


def _confirm(state: State, seen: View, stood_in: bool) -> State:
    laid = seen.mine.tiles[-1]
    return replace(
        state,
        communities=seen.communities,
        hands=tuple(tuple(tile for tile in hand if tile != laid.tile) for hand in state.hands),
        row=tuple(state.pile[0] if tile == laid.tile else tile for tile in state.row),
        pile=state.pile if laid.secret else state.pile[1:],
        past=(*state.past, PastTurn(state.row, state.replaced, stood_in)),
        draft=(),
        step=0,
        replaced=False,
    )
