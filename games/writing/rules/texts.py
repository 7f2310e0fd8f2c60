"""A text as the rules know it: by a key, and never by its words."""

from dataclasses import dataclass

from games.tables.chance import Chance
from games.tables.rules import Move

PASS: Move = {"type": "pass"}


@dataclass(frozen=True)
class Entry:
    """A text in a round. Its key is all that others know it by."""

    seat: int
    key: str
    paper: bool = False
    hidden: bool = False


@dataclass(frozen=True)
class TextView:
    key: str
    author: int | None
    mine: bool
    paper: bool
    hidden: bool


def text_key(chance: Chance, round_number: int, seat: int) -> str:
    """Tells nothing of its author to anyone who lacks the game's secret."""
    return chance.digest(f"text:{round_number}:{seat}").hex()
