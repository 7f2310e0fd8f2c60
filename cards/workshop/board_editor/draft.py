"""A board being edited, as the form carries it from one request to the next, and how the editor speaks of it."""

import json
from collections import Counter
from dataclasses import dataclass

from django.utils.translation import gettext as _

from cards.boards.checking import LONGEST_NAME, Flaw, flaws_of
from cards.boards.town import SquareKind, Town
from cards.boards.wording import SQUARE_NAMES, flaw_sentence
from cards.toolkit.text import clean_line
from cards.workshop.board_editor import edits

# No edit causes these, and a board that has one cannot be drawn.
UNDRAWABLE = {"too_big", "unreadable", "twice", "ends", "unknown_street", "unknown_square", "exits"}


@dataclass(frozen=True)
class Draft:
    """`selected` is "square:ID", "street:KEY" or nothing; `previous` is what undoing goes back to."""

    town: Town
    selected: str = ""
    previous: Town | None = None

    def selected_of(self, sort: str) -> str:
        prefix, _colon, name = self.selected.partition(":")
        known = self.town.square if sort == "square" else self.town.street
        return name if prefix == sort and name in known else ""


def write_town(town: Town | None) -> str:
    return json.dumps(town.as_json(), separators=(",", ":")) if town else ""


def read_town(text: str) -> Town | None:
    try:
        layout = json.loads(text)
    except (ValueError, RecursionError):
        return None
    if any(flaw.rule in UNDRAWABLE for flaw in flaws_of(layout)):
        return None
    town = Town.from_json(layout)
    for street in town.streets:
        name = clean_line(street.name[: 4 * LONGEST_NAME])
        town = edits.change_street(town, street.key, name=name, impasse=bool(street.impasse))
    return town


def square_names(town: Town) -> dict[str, str]:
    """What a volunteer can find on the drawing: « Quai des Adieux, case 3 », « Rond-point 2 »."""
    names = {}
    seen: Counter[str] = Counter()
    for square in town.squares:
        place = town.street_name(square.id) or str(SQUARE_NAMES[square.kind])
        seen[place] += 1
        if square.kind in edits.ENDS:
            names[square.id] = str(SQUARE_NAMES[square.kind])
        elif square.street:
            names[square.id] = _("%(street)s, case %(number)d") % {"street": place, "number": seen[place]}
        else:
            names[square.id] = f"{place} {seen[place]}"
    return names


def worded_flaws(town: Town, flaws: list[Flaw]) -> list[str]:
    """Each broken rule once, at the first place that breaks it."""
    names = square_names(town)
    first_places: dict[str, str] = {}
    for flaw in flaws:
        first_places.setdefault(flaw.rule, flaw.place)
    return [flaw_sentence(Flaw(rule, names.get(place, place))) for rule, place in first_places.items()]


def summary(town: Town) -> str:
    """For a board that follows the rules."""
    kinds = Counter(square.kind for square in town.squares)
    return _("%(image)d IMAGE, %(defi)d DÉFI, %(surprise)d SURPRISE. Plus court trajet : %(steps)d pas.") % {
        "image": kinds[SquareKind.IMAGE],
        "defi": kinds[SquareKind.DEFI],
        "surprise": kinds[SquareKind.SURPRISE],
        "steps": town.distance_to_bar.get(town.start, 0),
    }
