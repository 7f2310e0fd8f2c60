"""How long a game waits, and what it makes of silence."""

from typing import Any, ClassVar

from games.tables.rules import Decision, Move, Step
from games.tables.table import Table


class Timing:
    misses_before_away: ClassVar[int] = 2
    has_one_clock: ClassVar[bool] = False  # over days too, all who are awaited share a deadline, which everyone sees

    def seconds_for(self, table: Table, decision: Decision) -> float:
        """The time that a person has for it. 0 means no limit."""
        return float(table.game.options["decision_seconds"])

    def automaton_delay(self, table: Table, decision: Decision) -> float:
        """Long enough for a live table to follow."""
        return 1.2 if table.game.is_live else 0

    def intermission(self, table: Table) -> float:
        """The seconds for which the pages are still showing something. A clock that starts meanwhile waits for it."""
        return 0

    def counts_as_miss(self, decision: Decision, move: Move) -> bool:
        return True

    def names_who_missed(self, table: Table, decision: Decision) -> bool:
        return True

    def scheduled_step(self, table: Table) -> Step[Any] | None:
        """A step that the passing of time calls for, apart from decisions' deadlines."""
        return None

    def poll_seconds(self, table: Table) -> float:
        """How often a live table's pages ask for news."""
        return 0.33

    def rest_seconds(self, table: Table) -> float:
        """How long a page lets news gather before asking again. In a crowd, each move must not wake every page."""
        return 0
