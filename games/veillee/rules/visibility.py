"""Who is awaited, what a seat may see, and so what it may do. Nothing leaves a state but through `view`."""

from dataclasses import dataclass

from games.tables.rules import Decision, Move
from games.veillee.rules import rounds
from games.veillee.rules.state import NEXT, Options, Phase, State
from games.writing.rules.texts import PASS, Entry, TextView


@dataclass(frozen=True)
class RoundView:
    number: int
    own_key: str  # of the text that this seat has handed in
    texts: tuple[TextView, ...]  # a ballot of the shortlist, or the finalists up to the one being read
    text_count: int


@dataclass(frozen=True)
class View:
    seat: int | None
    deciding: str
    options: Options
    phase: Phase
    moment: int  # changes with each phase, and with each text read aloud
    waiting: tuple[int, ...]
    done: tuple[int, ...]  # who has answered in this phase
    missing: int  # how many more answers will end it
    last_round: bool
    round: RoundView
    laureates: tuple[tuple[str, ...], ...]
    best_score: int  # the winners', once it is over

    @property
    def ballot(self) -> list[TextView]:
        return [text for text in self.round.texts if self.deciding == "vote" and not text.mine and not text.hidden]


def decision(state: State) -> Decision:
    """All who are awaited share it, and so share one clock."""
    kind = "vote" if state.phase == Phase.SHORTLIST else state.phase.value
    # A text that arrives too late is filed under the round that its decision names.
    name = f"{kind}-{state.round.number if state.phase == Phase.WRITE else state.serial}"
    return Decision(name, kind, name)


def waiting_for(state: State) -> dict[int, Decision]:
    return dict.fromkeys(rounds.awaited(state), decision(state))


def view(state: State, seat: int | None, *, reviewing: bool = False) -> View:
    """With no seat, what a watcher or the shared screen sees. `reviewing` is for a host who does not play."""
    awaited, ongoing = rounds.awaited(state), state.round
    is_reviewer = reviewing and seat is None and state.phase == Phase.REVIEW
    texts = sorted(ongoing.entries, key=lambda entry: entry.seat) if is_reviewer else _visible(state, seat)
    scores = [votes for other, votes in state.scores if other not in state.removed]
    return View(
        seat=seat,
        deciding=decision(state).kind if seat in awaited else "",
        options=state.options,
        phase=state.phase,
        moment=state.serial,
        waiting=tuple(awaited),
        done=tuple(sorted(ongoing.handed_in if state.phase == Phase.WRITE else ongoing.answered)),
        missing=len(rounds.still_to_vote(state) if state.phase == Phase.VOTE else awaited),
        last_round=state.is_last_round,
        round=RoundView(
            number=ongoing.number,
            own_key=next((entry.key for entry in ongoing.entries if entry.seat == seat), ""),
            texts=tuple(_text_view(entry, seat, named=is_reviewer) for entry in texts),
            text_count=len(ongoing.finalists),
        ),
        laureates=state.laureates,
        best_score=max(scores, default=0) if state.phase == Phase.FINISHED else 0,
    )


def legal_moves(seen: View) -> list[Move]:
    match seen.deciding:
        case "":
            return []
        case "write":
            return [{"type": "write"}]
        case "vote":
            # The author of a lone text is awaited like anyone else, or the table would know who it is.
            return [{"type": "vote", "text": text.key} for text in seen.ballot] or [PASS]
    return [NEXT]


def _visible(state: State, seat: int | None) -> list[Entry]:
    ongoing = state.round
    match state.phase:
        case Phase.SHORTLIST:
            keys = next((keys for reader, keys in ongoing.ballots if reader == seat), ())
        case Phase.READ:
            keys = ongoing.finalists[: ongoing.reading + 1]
        case Phase.VOTE:
            keys = ongoing.finalists
        case _:
            keys = ()
    return [ongoing.entry(key) for key in keys]


def _text_view(entry: Entry, seat: int | None, *, named: bool) -> TextView:
    """That a text came on paper would point to its author, so it does not show."""
    return TextView(entry.key, entry.seat if named else None, entry.seat == seat, paper=False, hidden=entry.hidden)
