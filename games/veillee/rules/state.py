from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any

from games.tables.rules import Move
from games.writing.rules.texts import Entry

FEWEST_WRITERS, MOST_WRITERS = 3, 120
MOST_ROUNDS = 20
NEXT: Move = {"type": "next"}
ABSENT: Move = {"type": "absent"}  # played for a writer who lets the writing close on an empty page


class Phase(StrEnum):
    WRITE = "write"
    REVIEW = "review"  # the host reads first
    SHORTLIST = "shortlist"
    READ = "read"
    VOTE = "vote"
    WALL = "wall"  # with no vote, the time to read before the next round
    FINISHED = "finished"


@dataclass(frozen=True)
class Options:
    rounds: int = 1
    live: bool = True
    vote: bool = True
    screening: bool = False


@dataclass(frozen=True)
class Round:
    number: int
    handed_in: tuple[int, ...] = ()
    absentees: tuple[int, ...] = ()  # of the writing. They may cast a final vote, but nobody waits for them
    entries: tuple[Entry, ...] = ()
    ballots: tuple[tuple[int, tuple[str, ...]], ...] = ()  # the texts that each reader of the shortlist is given
    finalists: tuple[str, ...] = ()
    reading: int = 0
    answers: tuple[tuple[int, str], ...] = ()  # in this phase; a vote has a key

    @property
    def shown(self) -> list[Entry]:
        """In the order of their keys, which tells nothing."""
        return sorted((entry for entry in self.entries if not entry.hidden), key=lambda entry: entry.key)

    @property
    def being_read(self) -> Entry:
        return self.entry(self.finalists[self.reading])

    @property
    def answered(self) -> set[int]:
        return {seat for seat, _key in self.answers}

    def entry(self, key: str) -> Entry:
        return next(entry for entry in self.entries if entry.key == key)


@dataclass(frozen=True)
class State:
    options: Options
    seats: int
    automata: tuple[int, ...] = ()
    away: tuple[int, ...] = ()  # or gone
    removed: tuple[int, ...] = ()
    phase: Phase = Phase.WRITE
    serial: int = 0  # counts the phases entered, and so names decisions
    round: Round = Round(1)
    scores: tuple[tuple[int, int], ...] = ()  # the final votes of each seat that has taken part. Secret
    laureates: tuple[tuple[str, ...], ...] = ()  # the keys that won each closed round
    last_round: bool = False
    stopped: bool = False

    def enter(self, phase: Phase, **round_changes: Any) -> "State":
        ongoing = replace(self.round, answers=(), **round_changes)
        return replace(self, phase=phase, serial=self.serial + 1, round=ongoing)

    def with_round(self, **changes: Any) -> "State":
        return replace(self, round=replace(self.round, **changes))

    @property
    def present(self) -> list[int]:
        away = set(self.away)
        return [seat for seat in range(self.seats) if seat not in away]

    @property
    def taking_part(self) -> list[int]:
        absentees = set(self.round.absentees)
        return [seat for seat in self.present if seat not in absentees]

    @property
    def in_round(self) -> bool:
        return self.phase not in {Phase.WALL, Phase.FINISHED}

    @property
    def rounds_opened(self) -> int:
        return self.round.number

    @property
    def is_last_round(self) -> bool:
        return self.last_round or self.round.number >= self.options.rounds

    def awaits_text(self, seat: int | None, number: int) -> bool:
        return self.phase == Phase.WRITE and self.round.number == number and seat not in self.round.handed_in
