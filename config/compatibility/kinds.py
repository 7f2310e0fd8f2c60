"""`games.kinds`, where one object is a game's rules, timing and presentation."""

from collections.abc import Sequence
from operator import attrgetter
from typing import Any, Generic, TypeVar

from games.models import Seat
from games.tables import kinds
from games.tables.kinds import KINDS, register
from games.tables.kinds.presentation import Description, Presentation
from games.tables.kinds.rules import Rules
from games.tables.kinds.timing import Timing
from games.tables.rules import Move, Step
from games.tables.table import Table

__all__ = ["KINDS", "Description", "GameKind", "Step", "register"]

S = TypeVar("S")
PARTS = {"rules": Rules, "timing": Timing, "presentation": Presentation}
PART_OF = {
    name: part
    for part, base in PARTS.items()
    for name in (*vars(base), *vars(base).get("__annotations__", ()))
    if not name.startswith("_")
}


class GameKind(Rules[S], Timing, Presentation, kinds.GameKind, Generic[S]):
    """Its own three parts."""

    rules = timing = presentation = property(lambda self: self)

    def legal_moves(self, table: Table, seat: Seat) -> Sequence[Move]:
        return self.describe(table, seat).moves


class FromPart:
    """Reads a name on the part that has it. Unlike a property, it gives way to a value set on the game."""

    def __init__(self, name: str) -> None:
        self.read = attrgetter(f"{PART_OF[name]}.{name}")

    def __get__(self, kind: kinds.GameKind | None, owner: type[kinds.GameKind]) -> Any:
        return self.read(kind or owner)


def answer_released_names() -> None:
    """For `KINDS[…].play` and `table.kind.describe`, which a program reaches without importing this module."""
    for name in PART_OF:
        setattr(kinds.GameKind, name, FromPart(name))
