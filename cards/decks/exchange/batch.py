"""What an import asks for, read from its files but not yet compared with a deck."""

from dataclasses import dataclass, field

from django.utils.translation import gettext as _

MOST_CARDS = 10_000


@dataclass
class Entry:
    place: str
    """Where the user will find it: a row, a card's rank in a JSON file, or a picture's name."""
    typed: dict[str, str]
    """The fields that the file gives. A card keeps its other ones."""
    defaults: dict[str, str] = field(default_factory=dict)
    """For a new card, where the file gives nothing."""
    staged: bool = False
    """Whether `typed["picture"]` names a cleaned picture in the import's folder."""
    fault: str = ""


@dataclass
class Batch:
    entries: list[Entry]
    notes: list[str] = field(default_factory=list)


def row_place(number: int) -> str:
    return _("Ligne %(row)d") % {"row": number}
