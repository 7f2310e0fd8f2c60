"""A community as text, as a file and as stored."""

from scoring.notation.text import (
    MAX_BYTES,
    MAX_POINTS,
    VALUE_FAULTS,
    CardFinder,
    Reading,
    by_name,
    finder,
    no_cards,
    parse,
    read,
    to_text,
)

__all__ = [
    "MAX_BYTES",
    "MAX_POINTS",
    "VALUE_FAULTS",
    "CardFinder",
    "Reading",
    "by_name",
    "finder",
    "no_cards",
    "parse",
    "read",
    "to_text",
]
