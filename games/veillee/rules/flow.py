"""The ways in: setting up, a seat's move, and what the host or the table orders."""

from collections.abc import Sequence
from dataclasses import replace

from games.tables.chance import Chance
from games.tables.rules import Event, IllegalMove, Move, Outcome
from games.veillee.rules import rounds
from games.veillee.rules.state import ABSENT, NEXT, Options, Phase, State
from games.veillee.rules.visibility import legal_moves, view
from games.writing.rules.steps import Play
from games.writing.rules.texts import PASS

Result = tuple[State, list[Event]]
UNSEEN = {Phase.WRITE, Phase.REVIEW}  # the writers have not seen the round's texts yet


def setup(automata: Sequence[bool], options: Options) -> Result:
    state = State(options, len(automata), tuple(seat for seat, is_one in enumerate(automata) if is_one))
    return state, [{"type": "round_opened", "round": 1}]


def apply(state: State, seat: int, move: Move, chance: Chance) -> Result:
    seen, play = view(state, seat), Play(chance)
    unlisted = {"write": [PASS, ABSENT], "vote": [PASS]}.get(seen.deciding, [])
    if move not in legal_moves(seen) + unlisted:
        is_own = move.get("type") == "vote" and seen.round.own_key and move.get("text") == seen.round.own_key
        raise IllegalMove("own_text" if is_own else "not_offered")
    if move == ABSENT:
        state = rounds.mark_absent(state, seat)
    elif state.phase == Phase.WRITE:
        state = rounds.hand_in(state, seat, play, blank=move == PASS)
    elif state.phase == Phase.READ:
        state = rounds.end_phase(state, play)
    else:
        state = state.with_round(answers=(*state.round.answers, (seat, "" if move in (PASS, NEXT) else move["text"])))
    return rounds.settle(state, play), play.events


def intervene(state: State, order: Move, chance: Chance) -> Result:
    play, ongoing, phase = Play(chance), state.round, state.phase
    keys = [entry.key for entry in ongoing.entries] if state.in_round else []
    match order:
        case _ if phase == Phase.FINISHED:
            raise IllegalMove("not_now")
        case {"type": "seat", "seat": int(seat), "present": bool(present)}:
            state = _seat_changed(state, seat, present=present, removed=bool(order.get("removed")))
        case {"type": "sheet", "seat": int(seat)} if state.in_round and seat not in (e.seat for e in ongoing.entries):
            state = rounds.hand_in(state, seat, play, paper=True)
            play.tell("sheet")
        case {"type": "sheet_moved", "text": key, "seat": int(seat)} if key in keys and phase in UNSEEN:
            state = rounds.move_sheet(state, key, seat, play)
            play.tell("sheet")
        case {"type": "hide", "text": key} if key in keys and phase != Phase.WRITE:
            state = rounds.set_hidden(state, key, hidden=True)
            play.tell("text_reviewed" if phase == Phase.REVIEW else "text_hidden")
        case {"type": "show", "text": key} if key in keys and phase == Phase.REVIEW:
            state = rounds.set_hidden(state, key, hidden=ongoing.entry(key).seat in state.removed)
            play.tell("text_reviewed")
        case {"type": "next_text", "text": key} if phase == Phase.READ and key == ongoing.being_read.key:
            state = rounds.end_phase(state, play)
        case {"type": "end_reading"} if phase == Phase.READ:
            state = rounds.end_reading(state, play)
        case {"type": "move_on"} if phase != Phase.WRITE:
            state = rounds.end_phase(state, play)
        case {"type": "last_round"}:
            state = replace(state, last_round=True)
            play.tell("last_round")
        case {"type": "stop"}:
            state = _stop(state, play)
        case _:
            raise IllegalMove("not_now")
    return rounds.settle(state, play), play.events


def outcome(state: State) -> Outcome | None:
    """The winners are first and all others second, so that nobody is last. Whoever never took part has no rank."""
    if state.phase != Phase.FINISHED:
        return None
    most = max((votes for seat, votes in state.scores if seat not in state.removed), default=0)
    if not state.options.vote or (state.stopped and not most):
        return Outcome({})
    return Outcome({seat: 1 if votes == most and seat not in state.removed else 2 for seat, votes in state.scores})


def _seat_changed(state: State, seat: int, *, present: bool, removed: bool) -> State:
    if seat >= state.seats:
        state = replace(state, seats=seat + 1)
    away = tuple(other for other in state.away if other != seat)
    state = replace(state, away=away if present else (*away, seat))
    if present and state.phase != Phase.WRITE and seat not in state.round.handed_in:
        state = rounds.mark_absent(state, seat)
    if removed:
        state = replace(state, removed=(*state.removed, seat))
        for entry in state.round.entries:
            state = rounds.set_hidden(state, entry.key, hidden=True) if entry.seat == seat else state
    return state


def _stop(state: State, play: Play) -> State:
    """What was handed in goes to the wall, unless the host was to read it first."""
    is_unread = state.options.screening and state.phase in UNSEEN
    if state.in_round and state.round.shown and not is_unread:
        state = rounds.close_round(state, play)
    return rounds.finish(replace(state, stopped=True), play)
