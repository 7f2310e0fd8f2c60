"""What the grid editor is given: its palette, its words, and the server's verdict on a grid in progress."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from cards.buildings import wording as cards
from cards.buildings.card import Card
from cards.buildings.land import Relic
from cards.toolkit import refusals
from scoring import notation
from scoring.models import Entry, Sheet
from scoring.notation import fault_wording
from scoring.notation.cell_notation import TERRAINS, letter_of
from scoring.presentation import presenting, wording
from scoring.presentation.drawing import drawing
from scoring.presentation.report import title_notices
from scoring.rules.faults import Code
from scoring.rules.grid import Cell, Grid
from scoring.rules.pad import Pad
from scoring.rules.score import Score
from scoring.rules.table import score_all
from scoring.sheets import selectors

# Natural while painting: the editor counts the cells left instead.
UNPAINTED = {Code.EMPTY, Code.PARTIAL_GAP}


@dataclass
class Verdict:
    faults: list[tuple[refusals.Fault, str]] = field(default_factory=list)
    titles: list[str] = field(default_factory=list)
    explanation: dict[str, Any] | None = None
    drawing: str = ""
    building_points: dict[int, str] = field(default_factory=dict)


def score_in_place(community: Grid | Pad, entry: Entry | None) -> Score:
    """Against the other columns of the entry's sheet."""
    others = [other.community for other in entry.sheet.entries.all() if other.pk != entry.pk] if entry else []
    return score_all([community, *others])[0] or Score()


def verdict_on(reading: notation.Reading, entry: Entry | None, *, painting: bool) -> Verdict:
    """A refused grid has no score, unless it is still being painted."""
    faults = [fault for fault in reading.faults if not (painting and fault.code in UNPAINTED)]
    cells = [presenting.cell_list(fault.cells) for fault in faults]
    verdict = Verdict(list(zip(fault_wording.worded(faults), cells, strict=False)), title_notices(reading))
    if any(reading.grid.cells) and (painting or not faults):
        result = score_in_place(reading.grid, entry)
        verdict.explanation, verdict.drawing = presenting.explanation(result), drawing(reading.grid, result)
        verdict.building_points = {item.building: cards.signed(item.points) for item in result.items if item.card}
    return verdict


def _cell_state(cell: Cell | None) -> dict[str, Any]:
    if cell is None:
        return {}
    marks = {name: value for name, value in cell._asdict().items() if value and name not in ("terrain", "source")}
    return {"land": letter_of(cell), **marks}


def state_of(reading: notation.Reading, text: str) -> dict[str, Any]:
    """The grid as `grid.js` holds it."""
    unknown = {fault.building for fault in reading.faults if fault.code in notation.VALUE_FAULTS}
    values = {
        number: f"{value.name} {value.colour}" if isinstance(value, Card) else value
        for number, value in reading.grid.buildings.items()
        if number not in unknown
    }
    return {"cells": [_cell_state(cell) for cell in reading.grid.cells], "values": values, "text": text}


def palette(sheet: Sheet | None, in_play: Sequence[Card] = ()) -> dict[str, Any]:
    offered = {card.face: card for card in [*selectors.offered_cards(sheet=sheet), *in_play]}.values()
    groups = [
        (_("Cartes entrées sur ce site"), [card for card in offered if not card.unofficial]),
        (_("Cartes non officielles, absentes de la boîte"), [card for card in offered if card.unofficial]),
    ]
    terrains = [(key, terrain, cards.terrain_name(terrain).capitalize(), key) for key, terrain in TERRAINS.items()]
    return {
        "tools": [
            *terrains,
            ("S", "energy", pgettext("energy", "Source"), "S"),
            ("relic", "relics", _("Relique"), "R"),
            ("token", "token", _("Jeton"), "O"),
            ("inhabitant", "inhabitant", _("Habitant"), "P"),
            ("junk", "junk", _("Bric-à-brac"), "X"),
            ("building", "building", _("Bâtiment"), "B"),
            ("eraser", "eraser", _("Gomme"), "DELETE"),
        ],
        "relics": [(relic.value, cards.relic_name(relic)) for relic in (Relic.UNNAMED, *list(Relic)[:-1])],
        "points": range(12),
        "in_play": in_play,
        "cards": [(label, group) for label, group in groups if group],
        "lines": list(wording.line_names().items()),
    }


def words() -> dict[str, str]:
    """What the script says; it fills in the braces."""
    names = {letter: cards.terrain_name(terrain) for letter, terrain in TERRAINS.items()}
    return {
        **names,
        **{relic.value: cards.relic_name(relic) for relic in Relic},
        "S": _("source d’énergie"),
        "blank": _("à peindre"),
        "token": _("jeton relique"),
        "junk": _("bric-à-brac"),
        "inhabitants": _("habitants : {n}"),
        "building": _("bâtiment {n}"),
        "cell": _("Ligne {row}, colonne {column}"),
        "left": _("Cases à peindre : {n}"),
        "askCard": _("Bâtiment {n} : quelle est sa carte ?"),
        "askPoints": _("Bâtiment {n} : combien de points sur sa carte ?"),
        "offline": _("Pas de connexion. Continuez : la grille est gardée ici."),
        "unsent": _("Pas de connexion : rien n’est perdu, validez de nouveau."),
        "newer": _("Colonne enregistrée ailleurs ({points}). Rien ne sera remplacé sans vous demander."),
        "tooLarge": _("Cette grille dépasse 64 Ko : huit lignes de huit cases suffisent."),
        "hint-land": _("Touchez ou glissez pour peindre."),
        "hint-S": _("Touchez la tuile de la source."),
        "hint-relic": _("Touchez les reliques imprimées ; la sorte est facultative."),
        "hint-token": _("Touchez les cases qui portent un jeton relique."),
        "hint-inhabitant": _("Touchez une case par habitant."),
        "hint-junk": _("Touchez les cases qui portent du bric-à-brac."),
        "hint-building": _("Glissez sur les cases d’un bâtiment."),
        "hint-eraser": _("Touchez une case pour ôter ce qui est dessus."),
    }
