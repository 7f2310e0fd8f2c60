"""The lines that the cards in play add to the quick pad, and how their boxes become a `Pad`."""

import hashlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from django.utils.translation import gettext as _

from cards.buildings import rules, wording
from cards.buildings.card import Card
from cards.buildings.rules import Target
from scoring.presentation.wording import measure_name
from scoring.rules import counts
from scoring.rules.pad import MAX_BUILDINGS, Built, Pad

# Around a straight building of 4 cells. Only inhabitants crowd.
MAX_NEIGHBOURS = 14
MAX_CROWD = 99


@dataclass(frozen=True)
class CardLine:
    """`needs` names the lines of copies without which this one is not asked."""

    name: str
    kind: Literal["copies", "edge", "each", "measure"]
    card: Card
    label: str
    most: int
    needs: tuple[str, ...] = ()

    @property
    def title(self) -> str:
        return self.label if self.kind in ("copies", "measure") else f"{self.card.name}, {self.label}"


def _digest(value: object) -> str:
    return hashlib.sha256(str(value).encode()).hexdigest()[:8]


def copies_line(card: Card) -> str:
    return f"c{_digest(card.face)}"


def _detail_line(card: Card) -> str:
    """Its name changes with what it counts, so that no figure is ever read under another rule."""
    return f"{copies_line(card)}_{_digest(' '.join(map(str, counts.counted_on_each(card.rule))))}"


def lines_for(cards: Sequence[Card]) -> list[CardLine]:
    """A figure that two cards share is asked once, under the later."""
    lines = []
    measures = [counts.measure_for(card.rule) for card in cards]
    for index, (card, measure) in enumerate(zip(cards, measures, strict=True)):
        rule, own = card.rule, (copies_line(card),)
        lines.append(CardLine(copies_line(card), "copies", card, card.name, MAX_BUILDINGS))
        if isinstance(rule, rules.OnEdge):
            lines.append(CardLine(_detail_line(card), "edge", card, _("dont au bord"), MAX_BUILDINGS, own))
        elif isinstance(rule, rules.PerNeighbour):
            most = MAX_CROWD if rule.target is Target.INHABITANT else MAX_NEIGHBOURS
            lines.append(CardLine(_detail_line(card), "each", card, _around(rule), most, own))
        elif isinstance(rule, rules.PerInhabitantOn):
            lines.append(CardLine(_detail_line(card), "each", card, _("habitants posés sur chacun"), MAX_CROWD, own))
        elif measure and measure not in measures[index + 1 :]:
            needs = tuple(copies_line(each) for each, asked in zip(cards, measures, strict=True) if asked == measure)
            lines.append(CardLine(measure.name, "measure", card, measure_name(measure), measure.most, needs))
    return lines


def _around(rule: rules.PerNeighbour) -> str:
    text = _("%(things)s autour de chacun") if rule.diagonals else _("%(things)s contre un côté de chacun")
    return text % {"things": wording.counted(rule.target, 2).removeprefix("2 ")}


def values_of(pad: Pad | None, lines: Sequence[CardLine]) -> dict[str, Any]:
    """A list of figures for a line about each copy; elsewhere a number, or None for an empty box."""
    built = {each.card.face: each.found for each in pad.built} if pad else {}
    values: dict[str, Any] = {}
    for line in lines:
        found = built.get(line.card.face, ())
        measured = pad.measures.get(line.name) if pad else None
        figures = {"copies": len(found) or None, "edge": sum(found) or None, "each": list(found), "measure": measured}
        values[line.name] = figures[line.kind]
    return values


def counted(values: Mapping[str, Any], lines: Sequence[CardLine]) -> dict[str, Any]:
    """The arguments of a `Pad` that hold these lines."""
    built, measures = [], {}
    for line in lines:
        if line.kind == "measure" and values[line.name] is not None:
            measures[line.name] = values[line.name]
        elif line.kind == "copies":
            copies, detail = values[line.name] or 0, values.get(_detail_line(line.card)) or ()
            figures = [1] * detail if isinstance(detail, int) else detail
            built.append(Built(line.card, (*figures, *[0] * copies)[:copies]))
    return {"built": tuple(built), "measures": measures}


def faults(values: Mapping[str, Any], lines: Sequence[CardLine]) -> Iterator[tuple[str, str]]:
    """Among figures that are each within their bounds. `values` also holds the six lines."""
    for line in lines:
        value, copies = values[line.name], sum(values[name] or 0 for name in line.needs)
        if (line.kind == "edge" and (value or 0) > copies) or (line.kind == "each" and any(value[copies:])):
            yield line.name, _("c’est plus qu’il n’y a d’exemplaires de ce bâtiment.")
        elif line.name == "relic_kinds" and copies and (value or 0) > (values["relics"] or 0):
            yield line.name, _("c’est plus qu’il n’y a de reliques.")
        elif line.kind == "measure" and copies and value is None and (line.name != "relic_kinds" or values["relics"]):
            yield line.name, _("il faut ce nombre pour compter « %(name)s ».") % {"name": line.card.name}
