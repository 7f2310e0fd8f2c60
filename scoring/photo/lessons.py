"""What photos have taught of a box's terrains, as it is stored. It holds a few colours, and no picture."""

import re
from typing import Any

LANDS = "FDAHE"
WHOLE_TILES = "S."
LOOK = re.compile("[0-9a-f]{22}")
MOST_LOOKS = 4
FORMAT = 1

# For each letter of the notation, looks of cells that have it.
Lesson = dict[str, list[str]]


def recalled(stored: Any, *, photo: str = "") -> Lesson:
    """The latest lesson that another photo gave: an example that is taken back must not return through it."""
    return next((entry["looks"] for entry in _entries(stored) if entry["photo"] != photo), {})


def with_lesson(stored: Any, lesson: Lesson, *, photo: str) -> dict[str, Any]:
    """An empty lesson withdraws what this photo taught."""
    others = [entry for entry in _entries(stored) if entry["photo"] != photo]
    own = [{"photo": photo, "looks": lesson}] if lesson else []
    return {"format": FORMAT, "lessons": [*own, *others][:2]}


def _entries(stored: Any) -> list[dict[str, Any]]:
    return list(stored["lessons"]) if isinstance(stored, dict) and stored.get("format") == FORMAT else []
