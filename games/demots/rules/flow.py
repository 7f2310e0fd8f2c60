"""From one decision to the next."""

from collections.abc import Sequence
from dataclasses import replace

from cards.boards.town import SquareKind
from games.demots.rules import rounds, surprises, turns
from games.demots.rules.state import FEWEST_PLAYERS, Choice, Content, Options, Pawn, Phase, Play, State
from games.demots.rules.visibility import legal_moves, move_for, view
from games.tables.chance import Chance
from games.tables.rules import Event, IllegalMove, Move, Outcome
from games.writing.rules.texts import PASS as PASS

# Gives up a text or a vote. It is what a blank text or a missed deadline comes to, so it is never offered.
Result = tuple[State, list[Event]]


def setup(automata: Sequence[bool], content: Content, options: Options, chance: Chance) -> Result:
    """`automata` has one flag for each player."""
    pawns = tuple(Pawn(content.town.start, automaton) for automaton in automata)
    state = State(content, options, pawns, opening=tuple((seat, 0) for seat in range(len(pawns))))
    return _proceed(state, Play(chance))


def apply(state: State, seat: int, move: Move, chance: Chance) -> Result:
    seen, play = view(state, seat), Play(chance)
    may_pass = seen.deciding in {"reveal", "write", "vote"}
    if move not in legal_moves(seen) and not (may_pass and move == PASS):
        own = [text.key for text in seen.round.texts if text.mine] if seen.round else []
        raise IllegalMove("own_text" if move.get("text") in own else "not_offered")
    match seen.deciding:
        case "opening":
            state = turns.roll_to_open(state, seat, play)
        case "roll":
            state = turns.roll(state, play)
        case "reveal" if move != PASS:
            state = rounds.reveal(state, seat)
        case "reveal" | "write":
            state = rounds.hand_in(state, seat, play, blank=move == PASS, paper=move["type"] == "paper")
        case "read" if move["type"] == "withdraw":
            state = rounds.hide(state, state.open_round.being_read.key)
        case "read":
            state = rounds.read_next(state)
        case "vote":
            state = rounds.cast(state, seat, move.get("text", ""))
        case "forfeit":
            state = turns.end_turn(state, play)
        case _:
            state = _take(state, next(choice for choice in state.choices if move_for(choice, seat) == move), play)
    return _proceed(state, play)


def intervene(state: State, order: Move, chance: Chance) -> Result:
    """What the table, its host or its clock does to a game, as opposed to a player's move."""
    play, reading = Play(chance), state.phase == Phase.READ
    match order:
        case _ if state.phase == Phase.FINISHED:
            raise IllegalMove("not_now")
        case {"type": "seat", "seat": seat, "present": present, "gone": gone}:
            if seat == len(state.pawns):
                state = replace(state, pawns=(*state.pawns, Pawn(state.content.town.start)))
            choices = tuple(choice for choice in state.choices if not (gone and choice.seat == seat))
            state = replace(state.with_pawn(seat, present=present, gone=gone), choices=choices)
            # Otherwise, leaving and coming back would turn a fresh hourglass on a card already seen.
            if (
                gone
                and state.phase == Phase.WRITE
                and seat in set(state.open_round.revealed) - set(state.open_round.handed_in)
            ):
                state = rounds.hand_in(state, seat, play, blank=True, paper=False)
            if order.get("removed") and state.in_round:
                state = rounds.strike_out(state, seat)
        case {"type": "abstain", "seat": seat} if state.phase == Phase.VOTE and seat not in state.open_round.voted:
            state = rounds.cast(state, seat, "")
        case {"type": "last_round"} if not state.last_round:
            play.tell("last_round")
            state = replace(state, last_round=True)
        case {"type": "stop"}:
            if state.in_round and state.open_round.shown:
                rounds.declare_result(state.with_round(ballots=()), play)
            state = turns.finish(state, play, "stopped")
        case {"type": "next_text", "text": key} if reading and state.open_round.being_read.key == key:
            state = rounds.read_next(state)
        case {"type": "end_reading"} if reading:
            play.tell("reading_cut")
            state = state.enter(Phase.VOTE)
        case {"type": "hide", "text": key} if (reading or state.phase == Phase.VOTE) and any(
            entry.key == key for entry in state.open_round.shown
        ):
            play.tell("text_hidden")
            state = rounds.hide(state, key)
        case _:
            raise IllegalMove("not_now")
    return _proceed(state, play)


def outcome(state: State) -> Outcome | None:
    """By distance to the Bar. Whoever left comes last, and never wins. Before any move, nobody has a rank."""
    if state.phase != Phase.FINISHED:
        return None
    if not any(state.drawn) and all(pawn.square == state.content.town.start for pawn in state.pawns):
        return Outcome({})
    distances = {seat: state.distance(seat) for seat, pawn in enumerate(state.pawns) if not pawn.gone}
    ranks = {seat: 1 + sum(other < own for other in distances.values()) for seat, own in distances.items()}
    return Outcome({seat: ranks.get(seat, max(len(distances), 1) + 1) for seat in range(len(state.pawns))})


def best_choice(state: State) -> Choice:
    """What is chosen for a player who does not: their own pawn nearest the Bar, or another's furthest from it."""
    distances, swaps = state.content.town.distance_to_bar, surprises.is_swap(state)
    return min(state.choices, key=lambda c: distances[c.square] * (1 if swaps or c.seat == state.actor else -1))


def _take(state: State, choice: Choice, play: Play) -> State:
    if state.phase == Phase.SURPRISE:
        return surprises.carry_out(state, choice, play)
    state = turns.move_pawn(state, choice, play, "die" if state.phase == Phase.ROUTE else "votes")
    kind = SquareKind.PLAIN if state.bonus else state.content.town.square[choice.square].kind
    if kind in {SquareKind.IMAGE, SquareKind.DEFI}:
        return rounds.open_round(state, kind.value, play)
    return surprises.draw_surprise(state, play) if kind == SquareKind.SURPRISE else turns.end_turn(state, play)


def _proceed(state: State, play: Play) -> Result:
    while (following := _step_alone(state, play)) is not None:
        state = following
    return state, play.events


def _step_alone(state: State, play: Play) -> State | None:
    """The next state, if it needs nobody's decision."""
    actor = state.pawns[state.actor]
    match state.phase:
        case Phase.OPENING:
            unrolled = [seat for seat, die in state.opening if not die]
            if not unrolled:
                return turns.close_opening(state, play)
            absent = [seat for seat in unrolled if not (state.options.live and state.pawns[seat].present)]
            return turns.roll_to_open(state, absent[0], play) if absent else None
        case Phase.ROLL if len(state.present) >= FEWEST_PLAYERS:
            if actor.present and actor.skips and not state.bonus:
                play.tell("turn_skipped", seat=state.actor)
                return turns.end_turn(state.with_pawn(state.actor, skips=actor.skips - 1), play)
            if not actor.present:
                return turns.end_turn(state, play)
            return None if state.options.live else turns.roll(state, play)
        case Phase.ROUTE | Phase.ADVANCE | Phase.SURPRISE:
            if actor.gone or not state.choices:
                return turns.end_turn(state, play)
            return _take(state, best_choice(state), play) if len(state.choices) == 1 or not actor.present else None
        case Phase.FORFEIT if not actor.present:
            return turns.end_turn(state, play)
        case Phase.WRITE if not rounds.writers(state):
            return rounds.close_writing(state, play)
        case Phase.READ:
            ongoing = state.open_round
            if ongoing.reading == len(ongoing.entries):
                return state.enter(Phase.VOTE)
            return rounds.read_next(state) if ongoing.being_read.hidden else None
        case Phase.VOTE if not rounds.voters(state):
            return rounds.close_vote(state, play)
    return None
