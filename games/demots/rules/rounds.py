"""A writing round: the card, the texts, the reading, the vote."""

from collections import Counter
from dataclasses import replace

from games.demots.rules import routes, turns
from games.demots.rules.state import Choice, Entry, Phase, Play, Round, State
from games.writing.rules.texts import text_key


def open_round(state: State, deck: str, play: Play) -> State:
    state, card = turns.draw(state, deck, play)
    number, square = state.rounds_opened, state.pawns[state.actor].square
    play.tell("round_opened", round=number, kind=deck, square=square)
    return state.enter(Phase.WRITE, round=Round(number, deck, card, square))


def writers(state: State) -> list[int]:
    return [seat for seat in state.present if seat not in state.open_round.handed_in]


def must_reveal(state: State, seat: int) -> bool:
    return state.options.own_hourglass and seat not in state.open_round.revealed


def reveal(state: State, seat: int) -> State:
    return state.with_round(revealed=(*state.open_round.revealed, seat))


def hand_in(state: State, seat: int, play: Play, *, blank: bool, paper: bool) -> State:
    ongoing = state.open_round
    written = () if blank else (Entry(seat, text_key(play.chance, ongoing.number, seat), paper),)
    return state.with_round(handed_in=(*ongoing.handed_in, seat), entries=ongoing.entries + written)


def close_writing(state: State, play: Play) -> State:
    """Signed texts are read round the table from the player who rolled; anonymous ones in the order of their keys."""
    if state.options.anonymous:
        entries = sorted(state.open_round.entries, key=lambda entry: entry.key)
    else:
        entries = sorted(state.open_round.entries, key=lambda entry: (entry.seat - state.current) % len(state.pawns))
    return state.with_round(entries=tuple(entries)).enter(Phase.READ if state.options.live else Phase.VOTE)


def reader(state: State) -> int | None:
    """Its author reads a signed text. Otherwise people take turns, whoever wrote it."""
    ongoing = state.open_round
    people = [seat for seat in state.present if not state.pawns[seat].automaton]
    author = ongoing.being_read.seat
    if not state.options.anonymous and author in people:
        return author
    return people[(ongoing.number + ongoing.reading) % len(people)] if people else None


def read_next(state: State) -> State:
    return state.with_round(reading=state.open_round.reading + 1).enter(Phase.READ)


def hide(state: State, key: str) -> State:
    entries = (replace(entry, hidden=True) if entry.key == key else entry for entry in state.open_round.entries)
    return state.with_round(entries=tuple(entries))


def strike_out(state: State, seat: int) -> State:
    """Take a seat's text out of the round. Once texts are numbered, it leaves a gap so that the others keep theirs."""
    entries = state.open_round.entries
    if state.phase == Phase.WRITE:
        return state.with_round(entries=tuple(entry for entry in entries if entry.seat != seat))
    return next((hide(state, entry.key) for entry in entries if entry.seat == seat), state)


def voters(state: State) -> list[int]:
    """A player with no text to vote for but their own is not waited for."""
    authors, voted = {entry.seat for entry in state.open_round.shown}, state.open_round.voted
    return [seat for seat in state.present if seat not in voted and authors - {seat}]


def cast(state: State, seat: int, key: str) -> State:
    return state.with_round(ballots=(*state.open_round.ballots, (seat, key)))


def close_vote(state: State, play: Play) -> State:
    winner = declare_result(state, play)
    if winner is None:
        return turns.end_turn(state, play)
    paths = routes.to_next_surprises(state.content.town, state.pawns[winner].square)
    return state.enter(Phase.ADVANCE, actor=winner, choices=tuple(Choice(winner, path) for path in paths))


def declare_result(state: State, play: Play) -> int | None:
    """One text ahead wins; the die parts two tied at the top; anything else has no winner."""
    ongoing = state.open_round
    votes = Counter(key for _, key in ongoing.ballots)
    most = max((votes[entry.key] for entry in ongoing.shown), default=0)
    leaders = [entry.seat for entry in ongoing.shown if most and votes[entry.key] == most]
    throws = []
    while len(leaders) == 2:
        dice = {seat: play.chance.roll() for seat in leaders}
        throws.append([[seat, die] for seat, die in dice.items()])
        leaders = [seat for seat in leaders if dice[seat] == max(dice.values())]
    winner = leaders[0] if len(leaders) == 1 else None
    play.tell(
        "round_closed",
        round=ongoing.number,
        kind=ongoing.kind,
        card=ongoing.card,
        square=ongoing.square,
        texts=[{"seat": entry.seat, "key": entry.key, "votes": votes[entry.key]} for entry in ongoing.shown],
        tie_rolls=throws,
        winner=winner,
    )
    return winner
