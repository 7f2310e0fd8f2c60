from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any

from cards.boards.town import Town
from cards.decks.effects import Effect
from games.writing.rules.steps import Play as Play
from games.writing.rules.texts import Entry as Entry

FEWEST_PLAYERS = 3
MOST_TURNS = 200
Path = tuple[str, ...]


class Phase(StrEnum):
    OPENING = "opening"
    ROLL = "roll"
    ROUTE = "route"
    WRITE = "write"
    READ = "read"
    VOTE = "vote"
    ADVANCE = "advance"
    SURPRISE = "surprise"
    FORFEIT = "forfeit"
    FINISHED = "finished"


@dataclass(frozen=True)
class Content:
    """The rules know a card by its place in its deck. `effects` are the SURPRISE deck's, in order."""

    town: Town
    images: int
    defis: int
    effects: tuple[Effect, ...]
    layouts: tuple[str, ...] = ()  # of each IMAGE, where known
    families: tuple[str, ...] = ()  # of each DÉFI


@dataclass(frozen=True)
class Options:
    live: bool = True
    anonymous: bool = False
    own_hourglass: bool = False

    @property
    def allows_paper(self) -> bool:
        return self.live and not self.anonymous


@dataclass(frozen=True)
class Pawn:
    square: str
    automaton: bool = False
    present: bool = True
    gone: bool = False
    skips: int = 0
    shield: bool = False


@dataclass(frozen=True)
class Choice:
    """A pawn, and the squares it would pass through."""

    seat: int
    path: Path

    @property
    def square(self) -> str:
        return self.path[-1]


@dataclass(frozen=True)
class Round:
    number: int
    kind: str
    card: int
    square: str
    revealed: tuple[int, ...] = ()
    handed_in: tuple[int, ...] = ()
    entries: tuple[Entry, ...] = ()
    reading: int = 0
    ballots: tuple[tuple[int, str], ...] = ()  # an abstention has no key

    @property
    def shown(self) -> tuple[Entry, ...]:
        return tuple(entry for entry in self.entries if not entry.hidden)

    @property
    def being_read(self) -> Entry:
        return self.entries[self.reading]

    @property
    def voted(self) -> set[int]:
        return {seat for seat, _ in self.ballots}


@dataclass(frozen=True)
class State:
    content: Content = field(compare=False, repr=False)
    options: Options
    pawns: tuple[Pawn, ...]
    phase: Phase = Phase.OPENING
    serial: int = 0  # counts the phases entered, and so names decisions
    opening: tuple[tuple[int, int], ...] = ()  # each contender's die, 0 until rolled
    turn: int = 0
    current: int = 0  # whose turn it is
    actor: int = 0  # who moves: that player, or the round's winner
    die: int = 0
    bonus: bool = False  # the roll comes from a SURPRISE card
    choices: tuple[Choice, ...] = ()
    surprise: int | None = None
    drawn: tuple[int, int, int] = (0, 0, 0)
    round: Round | None = None  # until the end of the turn that it belongs to
    last_round: bool = False

    def enter(self, phase: Phase, **changes: Any) -> "State":
        return replace(self, phase=phase, serial=self.serial + 1, **changes)

    def with_pawn(self, seat: int, **changes: Any) -> "State":
        return replace(self, pawns=(*self.pawns[:seat], replace(self.pawns[seat], **changes), *self.pawns[seat + 1 :]))

    def with_round(self, **changes: Any) -> "State":
        return replace(self, round=replace(self.open_round, **changes))

    @property
    def open_round(self) -> Round:
        assert self.round
        return self.round

    @property
    def in_round(self) -> bool:
        return self.phase in {Phase.WRITE, Phase.READ, Phase.VOTE}

    @property
    def present(self) -> list[int]:
        return [seat for seat, pawn in enumerate(self.pawns) if pawn.present]

    @property
    def rounds_opened(self) -> int:
        return self.drawn[0] + self.drawn[1]

    def awaits_text(self, seat: int | None, number: int) -> bool:
        return self.phase == Phase.WRITE and self.open_round.number == number and seat not in self.open_round.handed_in

    def distance(self, seat: int) -> int:
        return self.content.town.distance_to_bar[self.pawns[seat].square]
