"""A round, from one phase to the next. Each phase ends by itself once it awaits nobody."""

from collections import Counter
from dataclasses import replace

from games.veillee.rules import ballots
from games.veillee.rules.state import Phase, Round, State
from games.writing.rules.steps import Play
from games.writing.rules.texts import Entry, text_key


def awaited(state: State) -> list[int]:
    ongoing = state.round
    match state.phase:
        case Phase.WRITE:
            return _except(state.present, set(ongoing.handed_in))
        case Phase.SHORTLIST:
            return _except([seat for seat, _keys in ongoing.ballots], ongoing.answered | set(state.away))
        case Phase.READ:
            people = _except(state.taking_part, set(state.automata))
            return [people[(ongoing.number * ballots.SMALL_CIRCLE + ongoing.reading) % len(people)]] if people else []
        case Phase.VOTE:
            return _except(state.present, ongoing.answered)
        case Phase.WALL:
            return _except(state.taking_part, ongoing.answered)
    return []


def still_to_vote(state: State) -> list[int]:
    """Those whom the final waits for."""
    return _except(state.taking_part or state.present, state.round.answered)


def settle(state: State, play: Play) -> State:
    """With nobody at the table, the rounds do not run on by themselves."""
    while state.phase != Phase.FINISHED and len(state.away) < state.seats and _is_over(state):
        state = end_phase(state, play)
    return state


def end_phase(state: State, play: Play) -> State:
    ongoing = state.round
    match state.phase:
        case Phase.WRITE:
            play.tell("texts_in", round=ongoing.number, count=len(ongoing.shown))
            return state.enter(Phase.REVIEW) if state.options.screening else _show_texts(state, play)
        case Phase.REVIEW:
            play.tell("reviewed")
            return _show_texts(state, play)
        case Phase.SHORTLIST:
            dealt = {key for _seat, keys in ongoing.ballots for key in keys}
            keys = [entry.key for entry in ongoing.shown if entry.key in dealt or not dealt]
            chosen = ballots.finalists(keys, dict(ongoing.ballots), ongoing.answers)
            play.tell("finalists", count=len(chosen))
            return _open_final(state, chosen, play)
        case Phase.READ if ongoing.reading + 1 < len(ongoing.finalists):
            return state.enter(Phase.READ, reading=ongoing.reading + 1)
        case Phase.READ:
            return end_reading(state, play)
        case Phase.VOTE:
            return _go_on(close_round(state, play), play)
    return _open_next(state, play)


def end_reading(state: State, play: Play) -> State:
    return state.enter(Phase.VOTE) if state.options.vote else _go_on(close_round(state, play), play)


def hand_in(state: State, seat: int, play: Play, *, blank: bool = False, paper: bool = False) -> State:
    ongoing = state.round
    written = () if blank else (Entry(seat, text_key(play.chance, ongoing.number, seat), paper),)
    return state.with_round(
        handed_in=ongoing.handed_in if seat in ongoing.handed_in else (*ongoing.handed_in, seat),
        absentees=tuple(other for other in ongoing.absentees if other != seat),
        entries=ongoing.entries + written,
    )


def move_sheet(state: State, key: str, seat: int, play: Play) -> State:
    """Whoever it was taken for is awaited again, or absent if the writing has closed."""
    ongoing, sheet = state.round, state.round.entry(key)
    state = state.with_round(
        handed_in=tuple(other for other in ongoing.handed_in if other != sheet.seat),
        entries=tuple(entry for entry in ongoing.entries if entry != sheet),
    )
    state = hand_in(state if state.phase == Phase.WRITE else mark_absent(state, sheet.seat), seat, play, paper=True)
    return set_hidden(state, state.round.entries[-1].key, hidden=sheet.hidden)


def mark_absent(state: State, seat: int) -> State:
    return state.with_round(handed_in=(*state.round.handed_in, seat), absentees=(*state.round.absentees, seat))


def set_hidden(state: State, key: str, *, hidden: bool) -> State:
    entries = (replace(entry, hidden=hidden) if entry.key == key else entry for entry in state.round.entries)
    return state.with_round(entries=tuple(entries))


def close_round(state: State, play: Play) -> State:
    """Of the votes, the table learns only the winners'."""
    ongoing = state.round
    contenders = [entry for entry in ongoing.shown if entry.key in ongoing.finalists]
    votes = Counter(key for _seat, key in ongoing.answers if state.phase == Phase.VOTE)
    most = max((votes[entry.key] for entry in contenders), default=0)
    winners = [entry for entry in contenders if most and votes[entry.key] == most]
    scores = dict.fromkeys(set(ongoing.handed_in) - set(ongoing.absentees), 0) | dict(state.scores)
    for entry in contenders:
        scores[entry.seat] += votes[entry.key]
    play.tell(
        "round_closed",
        round=ongoing.number,
        texts=[{"key": entry.key, "votes": most if entry in winners else 0} for entry in contenders],
        winners=[entry.seat for entry in winners],
        winners_only=True,
        wall=[entry.key for entry in ongoing.shown],
    )
    laureates = (*state.laureates, tuple(entry.key for entry in winners))
    return replace(state, scores=tuple(sorted(scores.items())), laureates=laureates)


def finish(state: State, play: Play) -> State:
    play.tell("finished")
    return state.enter(Phase.FINISHED)


def _is_over(state: State) -> bool:
    ongoing = state.round
    match state.phase:
        case Phase.REVIEW:
            return not ongoing.entries
        case Phase.READ if ongoing.being_read.hidden:
            return True
        case Phase.VOTE:
            is_empty = all(ongoing.entry(key).hidden for key in ongoing.finalists)
            return is_empty or not still_to_vote(state)
    return not awaited(state)


def _show_texts(state: State, play: Play) -> State:
    texts, readers = state.round.shown, state.taking_part
    if not ballots.needs_shortlist(len(readers), len(texts)):
        return _open_final(state, tuple(entry.key for entry in texts), play)
    if not state.options.vote:
        return _go_on(close_round(state, play), play)
    dealt = ballots.deal(readers, texts, play.chance, f"ballots:{state.round.number}")
    return state.enter(Phase.SHORTLIST, ballots=tuple(dealt.items()))


def _open_final(state: State, keys: tuple[str, ...], play: Play) -> State:
    state = state.with_round(finalists=keys, ballots=())
    return state.enter(Phase.READ) if keys and state.options.live else end_reading(state, play)


def _go_on(state: State, play: Play) -> State:
    if state.options.live and not state.options.vote and state.round.shown and not state.is_last_round:
        return state.enter(Phase.WALL)
    return _open_next(state, play)


def _open_next(state: State, play: Play) -> State:
    if state.is_last_round:
        return finish(state, play)
    play.tell("round_opened", round=state.round.number + 1)
    return replace(state, round=Round(state.round.number + 1)).enter(Phase.WRITE)


def _except(seats: list[int], left_out: set[int]) -> list[int]:
    return [seat for seat in seats if seat not in left_out]
