"""Who starts, whose turn it is, moving pawns and drawing cards."""

from dataclasses import replace

from games.demots.rules import dealing, routes
from games.demots.rules.state import MOST_TURNS, Choice, Phase, Play, State

DECKS = ("image", "defi", "surprise")


def roll_to_open(state: State, seat: int, play: Play) -> State:
    die = play.chance.roll()
    play.tell("opening_roll", seat=seat, die=die)
    return replace(state, opening=tuple((other, die if other == seat else old) for other, old in state.opening))


def close_opening(state: State, play: Play) -> State:
    """The highest roll starts; those tied for it roll again."""
    highest = max(die for _, die in state.opening)
    leaders = [seat for seat, die in state.opening if die == highest]
    if len(leaders) > 1:
        play.tell("opening_tie", seats=leaders)
        return state.enter(Phase.OPENING, opening=tuple((seat, 0) for seat in leaders))
    play.tell("starts", seat=leaders[0])
    return state.enter(Phase.ROLL, turn=1, current=leaders[0], actor=leaders[0])


def roll(state: State, play: Play) -> State:
    die = play.chance.roll()
    play.tell("rolled", seat=state.actor, die=die, bonus=state.bonus)
    paths = routes.forward(state.content.town, state.pawns[state.actor].square, die)
    return state.enter(Phase.ROUTE, die=die, opening=(), choices=tuple(Choice(state.actor, path) for path in paths))


def move_pawn(state: State, choice: Choice, play: Play, cause: str) -> State:
    play.tell("moved", seat=choice.seat, path=[state.pawns[choice.seat].square, *choice.path], cause=cause)
    return replace(state.with_pawn(choice.seat, square=choice.square), choices=())


def draw(state: State, deck: str, play: Play) -> tuple[State, int]:
    pile = DECKS.index(deck)
    card = dealing.nth_card(state.content, deck, state.drawn[pile], play.chance)
    images, defis, surprises = (count + (index == pile) for index, count in enumerate(state.drawn))
    return replace(state, drawn=(images, defis, surprises)), card


def end_turn(state: State, play: Play) -> State:
    if any(pawn.square == state.content.town.bar for pawn in state.pawns):
        return finish(state, play, "bar")
    if state.turn >= MOST_TURNS or (state.last_round and state.round):
        return finish(state, play, "time")
    following = (state.current + 1) % len(state.pawns)
    return state.enter(
        Phase.ROLL,
        turn=state.turn + 1,
        current=following,
        actor=following,
        bonus=False,
        choices=(),
        surprise=None,
        round=None,
    )


def finish(state: State, play: Play, reason: str) -> State:
    play.tell("finished", reason=reason)
    return state.enter(Phase.FINISHED, choices=(), surprise=None, round=None)
