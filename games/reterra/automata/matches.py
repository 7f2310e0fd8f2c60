"""Whole games between automata."""

from collections.abc import Iterator, Sequence
from random import Random

from games.reterra.automata.choosing import Level, choose
from games.reterra.rules import moves, play
from games.reterra.rules.box import Box
from games.reterra.rules.state import State, view
from games.tables.chance import Chance


def states(box: Box, levels: Sequence[Level | None], seed: str) -> Iterator[State]:
    """Every state from the set-up to the end. A seat without a level plays at random."""
    state, random = play.setup(len(levels), box, Chance(seed)), Random(seed)
    yield state
    while (seat := state.active) is not None:
        seen, level = view(state, seat), levels[seat]
        move = choose(seen, level, random) if level else random.choice(moves.legal_moves(seen))
        state, _events = play.apply(state, seat, move)
        yield state


def last_state(box: Box, levels: Sequence[Level | None], seed: str) -> State:
    *_earlier, last = states(box, levels, seed)
    return last
