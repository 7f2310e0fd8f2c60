"""Who is awaited, what a seat may see, and so what it may do. Nothing leaves a state but through `view`."""

from dataclasses import dataclass

from games.demots.rules import rounds
from games.demots.rules.state import FEWEST_PLAYERS, Choice, Entry, Options, Pawn, Phase, State
from games.tables.rules import Decision, Move
from games.writing.rules.texts import TextView


@dataclass(frozen=True)
class RoundView:
    number: int
    kind: str
    card: int | None
    square: str
    own_key: str  # of the text that this seat has handed in
    texts: tuple[TextView, ...]  # during the reading, up to the one being read
    text_count: int


@dataclass(frozen=True)
class View:
    seat: int | None
    deciding: str
    options: Options
    phase: Phase
    waiting: tuple[int, ...]
    pawns: tuple[Pawn, ...]
    opening: tuple[tuple[int, int], ...]
    turn: int
    actor: int
    die: int
    bonus: bool
    choices: tuple[Choice, ...]
    surprise: int | None
    last_round: bool
    round: RoundView | None


def waiting_for(state: State) -> dict[int, Decision]:
    return {seat: _decision(state, seat) for seat in _awaited(state)}


def view(state: State, seat: int | None) -> View:
    """With no seat, what a watcher or the shared screen sees."""
    awaited = _awaited(state)
    deciding = _decision(state, seat).kind if seat is not None and seat in awaited else ""
    if state.phase == Phase.VOTE and state.options.anonymous:
        # The author of a lone text is not waited for, which must not show.
        awaited = [other for other in state.present if other not in state.open_round.voted]
    return View(
        seat=seat,
        deciding=deciding,
        options=state.options,
        phase=state.phase,
        waiting=tuple(awaited),
        pawns=state.pawns,
        opening=state.opening,
        turn=state.turn,
        actor=state.actor,
        die=state.die,
        bonus=state.bonus,
        choices=state.choices,
        surprise=state.surprise,
        last_round=state.last_round,
        round=_round_view(state, seat) if state.in_round else None,
    )


def legal_moves(seen: View) -> list[Move]:
    texts = seen.round.texts if seen.round else ()
    match seen.deciding:
        case "":
            return []
        case "opening" | "roll":
            return [{"type": "roll"}]
        case "reveal":
            return [{"type": "reveal"}]
        case "write":
            return [{"type": "write"}] + [{"type": "paper"}] * seen.options.allows_paper
        case "read":
            return [{"type": "next"}] + [{"type": "withdraw"}] * (texts[-1].mine and texts[-1].paper)
        case "vote":
            return [{"type": "vote", "text": text.key} for text in texts if not text.mine and not text.hidden]
        case "forfeit":
            return [{"type": "done"}]
    return [move_for(choice, seen.actor) for choice in seen.choices]


def move_for(choice: Choice, actor: int) -> Move:
    if choice.seat == actor:
        return {"type": "go", "square": choice.square}
    return {"type": "pick", "seat": choice.seat, "square": choice.square}


def _awaited(state: State) -> list[int]:
    match state.phase:
        case Phase.FINISHED:
            return []
        case Phase.OPENING:
            return [seat for seat, die in state.opening if not die]
        case Phase.ROLL if len(state.present) < FEWEST_PLAYERS:
            return []
        case Phase.WRITE:
            return rounds.writers(state)
        case Phase.READ:
            reader = rounds.reader(state)
            return [] if reader is None else [reader]
        case Phase.VOTE:
            return rounds.voters(state)
    return [state.actor]


def _decision(state: State, seat: int) -> Decision:
    writing = state.phase == Phase.WRITE
    kind = "reveal" if writing and rounds.must_reveal(state, seat) else state.phase.value
    # A text that arrives too late is filed under the round that its decision names.
    name = f"{kind}-{state.open_round.number if writing else state.serial}"
    own_clock = kind == "write" and state.options.own_hourglass
    return Decision(name, kind, f"{name}-{seat}" if own_clock else name)


def _round_view(state: State, seat: int | None) -> RoundView:
    ongoing, writing = state.open_round, state.phase == Phase.WRITE
    visible = () if writing else ongoing.entries[: ongoing.reading + 1 if state.phase == Phase.READ else None]
    face_down = writing and state.options.own_hourglass and seat not in ongoing.revealed
    return RoundView(
        number=ongoing.number,
        kind=ongoing.kind,
        card=None if face_down else ongoing.card,
        square=ongoing.square,
        own_key=next((entry.key for entry in ongoing.entries if entry.seat == seat), ""),
        texts=tuple(_text_view(entry, seat, state.options) for entry in visible),
        text_count=0 if writing else len(ongoing.entries),
    )


def _text_view(entry: Entry, seat: int | None, options: Options) -> TextView:
    return TextView(entry.key, None if options.anonymous else entry.seat, entry.seat == seat, entry.paper, entry.hidden)
