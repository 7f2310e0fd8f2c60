"""Drawing a SURPRISE card and carrying it out. A square reached through one never triggers."""

from dataclasses import replace

from cards.decks.effects import Effect, EffectKind, Target
from games.demots.rules import routes, turns
from games.demots.rules.state import Choice, Path, Phase, Play, State


def draw_surprise(state: State, play: Play) -> State:
    state, card = turns.draw(state, "surprise", play)
    state, actor, effect = replace(state, surprise=card), state.actor, state.content.effects[card]
    play.tell("surprise", seat=actor, card=card)
    match effect.kind:
        case EffectKind.ROLL_AGAIN:
            return state.enter(Phase.ROLL, bonus=True)
        case EffectKind.FORFEIT if state.options.live:
            return state.enter(Phase.FORFEIT)
        case EffectKind.SHIELD:
            state = state.with_pawn(actor, shield=True)
        case EffectKind.SKIP_TURN if state.pawns[actor].shield:
            state = _spend_shield(state, actor, play)
        case EffectKind.SKIP_TURN:
            state = state.with_pawn(actor, skips=state.pawns[actor].skips + 1)
        case EffectKind.MOVE_OTHERS:
            for seat in _others(state, Target.CHOSEN):
                if paths := _paths(state, seat, effect.steps):
                    state = _push(state, Choice(seat, min(paths, key=lambda path: _distance(state, path))), play)
    if choices := _choices(state, effect):
        return state.enter(Phase.SURPRISE, choices=choices)
    return turns.end_turn(state, play)


def carry_out(state: State, choice: Choice, play: Play) -> State:
    state = _swap(state, choice.seat, play) if is_swap(state) else _push(state, choice, play)
    return turns.end_turn(state, play)


def is_swap(state: State) -> bool:
    return state.surprise is not None and state.content.effects[state.surprise].kind == EffectKind.SWAP


def _choices(state: State, effect: Effect) -> tuple[Choice, ...]:
    town, actor = state.content.town, state.actor
    if effect.kind == EffectKind.SWAP:
        return tuple(Choice(seat, (state.pawns[seat].square,)) for seat in _others(state, effect.target))
    if effect.kind == EffectKind.MOVE_OTHER:
        targets = _others(state, effect.target)
        return tuple(Choice(seat, path) for seat in targets for path in _paths(state, seat, effect.steps))
    paths: list[Path] = []
    if effect.kind in {EffectKind.FORWARD, EffectKind.BACK}:
        paths = _paths(state, actor, effect.steps if effect.kind == EffectKind.FORWARD else -effect.steps)
    elif effect.kind in {EffectKind.GO_TO_STREET, EffectKind.GO_TO_IMPASSE}:
        square = town.entrance(effect.street) if effect.street else town.dead_end
        paths = [(square,)] if square and square != state.pawns[actor].square else []
    choices = tuple(Choice(actor, path) for path in paths)
    return choices[:1] if all(_is_shielded(state, choice) for choice in choices) else choices


def _others(state: State, target: Target) -> list[int]:
    seats = [seat for seat, pawn in enumerate(state.pawns) if seat != state.actor and not pawn.gone]
    if target == Target.CHOSEN or not seats:
        return seats
    extreme = (min if target == Target.FIRST else max)(map(state.distance, seats))
    return [seat for seat in seats if state.distance(seat) == extreme]


def _paths(state: State, seat: int, steps: int) -> list[Path]:
    walk = routes.forward if steps > 0 else routes.backward
    return walk(state.content.town, state.pawns[seat].square, abs(steps))


def _distance(state: State, path: Path) -> int:
    return state.content.town.distance_to_bar[path[-1]]


def _is_shielded(state: State, choice: Choice) -> bool:
    """A shield stops a card from taking its pawn further from the Bar, unless by a way forward that it chose."""
    if state.surprise is not None and state.content.effects[state.surprise].kind == EffectKind.FORWARD:
        return False
    return state.pawns[choice.seat].shield and _distance(state, choice.path) > state.distance(choice.seat)


def _spend_shield(state: State, seat: int, play: Play) -> State:
    play.tell("shielded", seat=seat)
    return state.with_pawn(seat, shield=False)


def _push(state: State, choice: Choice, play: Play) -> State:
    if _is_shielded(state, choice):
        return _spend_shield(state, choice.seat, play)
    return turns.move_pawn(state, choice, play, "surprise")


def _swap(state: State, other: int, play: Play) -> State:
    there, back = Choice(state.actor, (state.pawns[other].square,)), Choice(other, (state.pawns[state.actor].square,))
    for choice in (there, back):
        if _is_shielded(state, choice):
            return _spend_shield(state, choice.seat, play)
    return turns.move_pawn(turns.move_pawn(state, there, play, "surprise"), back, play, "surprise")
