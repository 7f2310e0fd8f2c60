"""The grid editor over a photo: its words, and the terrains proposed for a grid in progress."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from cards.buildings.card import Card
from cards.buildings.land import Terrain
from cards.buildings.rules import LargestSegment
from scoring.models import Entry
from scoring.notation.cell_notation import TERRAINS
from scoring.photo.lessons import Lesson
from scoring.presentation.editing import score_in_place
from scoring.presentation.photos import flaw_messages
from scoring.rules import masks
from scoring.rules.building_points import measured
from scoring.rules.doubts import Doubt, decisive
from scoring.rules.grid import Grid
from scoring.rules.survey import Survey


@dataclass(frozen=True)
class Tracing:
    letters: list[str]
    unsure: list[int]
    decisive: list[int]
    lesson: Lesson


def trace(grid: Grid, entry: Entry | None, looks: Sequence[str], given: Mapping[int, str], lesson: Lesson) -> Tracing:
    """`grid` says where the pieces are. Its terrains are replaced."""
    from scoring.photo.terrains import propose

    buildings = list(Survey(grid).buildings.values())
    pieces = {index for index, cell in enumerate(grid.cells) if cell is None or not cell.is_empty}
    proposal = propose(looks, given, lesson, buildings=list(map(masks.indexes, buildings)), pieces=pieces)
    cells = (
        cell and cell._replace(terrain=TERRAINS.get(letter, Terrain.WATER), source=letter == "S")
        for cell, letter in zip(grid.cells, proposal.letters, strict=True)
    )
    rivals = {index: letters for index, letters in proposal.rivals.items() if grid.cells[index]}
    doubts: dict[Doubt, None] = {}
    for index, letters in rivals.items():
        group = next((building for building in buildings if building >> index & 1), 1 << index)
        if "S" in letters + proposal.letters[index]:
            doubts[Doubt(next(tile for tile in masks.TILES if tile & group), frozenset(), source=True)] = None
        if terrains := frozenset(TERRAINS[letter] for letter in letters if letter in TERRAINS):
            doubts[Doubt(group, terrains)] = None
    weighty = decisive(replace(grid, cells=tuple(cells)), list(doubts), _outcome(grid, entry))
    to_confirm = [index for index in rivals if any(doubt.cells >> index & 1 for doubt in weighty)]
    return Tracing(proposal.letters, list(rivals), to_confirm, proposal.lesson)


def _outcome(grid: Grid, entry: Entry | None) -> Callable[[Grid], object]:
    """A grid's total, and the largest segments that a card compares: those weigh on columns still to be entered."""
    communities = [grid, *(other.community for other in (entry.sheet.entries.all() if entry else ()))]
    values = [value for one in communities if isinstance(one, Grid) for value in one.buildings.values()]
    cards = [card for card in (*values, *(entry.sheet.in_play if entry else ())) if isinstance(card, Card)]
    compared = {rule for card in cards if isinstance(rule := card.rule, LargestSegment)}
    return lambda one: (score_in_place(one, entry).total, [measured(Survey(one), rule) for rule in compared])


def words() -> dict[str, str]:
    """What the script says; it fills in the braces."""
    flaws = flaw_messages()
    return {
        "teach-F": _("Touchez une case de forêt"),
        "teach-D": _("Touchez une case de désert"),
        "teach-A": _("Touchez une case d’asphalte"),
        "teach-H": _("Touchez une case d’herbe"),
        "teach-E": _("Touchez une case d’eau"),
        "teach-S": _("Touchez une source d’énergie"),
        "teaching": _("Le site apprend les terrains de votre boîte, une fois pour toutes."),
        "proposal": _("Ceci est une proposition. Corrigez-la au pinceau, puis touchez les pièces."),
        "correcting": _("Touchez une case mal lue : elle servira d’exemple."),
        "reading": _("Lecture de la photo…"),
        "photoUnsent": _("La photo n’a pas pu être envoyée. Vérifiez la connexion."),
        "cropping": _("Faites glisser les quatre ronds sur les coins de la communauté."),
        "doubtful": _("terrain à vérifier"),
        "check": _("Vérifier ({n})"),
        "askCell": _("Quel terrain, ligne {row}, colonne {column} ?"),
        "askBuilding": _("Quel terrain sous le bâtiment {n} ?"),
        "decisive": _("Le score en dépend."),
        "harmless": _("Le score n’en dépend pas."),
        "no_corners": f"{flaws['no_corners']} {_('Faites-y glisser les quatre ronds.')}",
        "blurred": f"{flaws['blurred']} {_('Vérifiez chaque case, ou reprenez-la.')}",
        "unreadable": _("Cette photo est illisible. Reprenez-la, ou peignez par-dessus."),
    }
