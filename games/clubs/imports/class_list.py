"""Reads the names of a class list, and nothing else of it."""

import re

from django.utils.translation import gettext as _

from cards.toolkit.refusals import Fault, Refusal
from cards.toolkit.spreadsheets.grids import Grid, Line, read_grids
from cards.toolkit.spreadsheets.limits import HEADER_WITHIN, MEGABYTE, too_heavy
from cards.toolkit.spreadsheets.reading import heading_key
from cards.toolkit.text import clean_line
from games.clubs.imports.tables.cells import word_of
from games.clubs.rules.names import LONGEST_PLAYER_NAME

MOST_LIST_BYTES = MEGABYTE
HEADINGS = {
    "first": "prénom, prénoms, prénom élève, prénom de l’élève, prénom de l’enfant, prénom 1, first name, given name, "
    "prénom usuel, prénom de l’étudiant, prénom de l’adhérent",
    "usual": "nom d’usage, nom d’usage élève",
    "last": "nom, noms, nom élève, nom de l’élève, nom de l’enfant, nom de famille, last name, surname, "
    "family name, name, nom de l’étudiant, nom de l’adhérent",
    "whole": "élève, élèves, nom prénom, prénom nom, nom et prénom, prénom et nom, nom complet, joueur, joueurs, "
    "noms et prénoms, enfant, membre, "
    "adhérent, participant, identité, student, students, student name, pupil, full name, player, member",
}
PART_OF = {heading_key(heading): part for part, listed in HEADINGS.items() for heading in listed.split(", ")}
NUMBERING = re.compile(r"^(?:[0-9]{1,3} ?[.)-]|[-•*]) ")
FOOTER = re.compile(r"(total|effectif|moyenne|nombre d)\b|[0-9]+ (eleves|students|filles|garcons)|#")


def read_class_list(content: bytes) -> list[str]:
    """From the first sheet that has a heading for names, or that is one column."""
    if len(content) > MOST_LIST_BYTES:
        raise too_heavy(MOST_LIST_BYTES)
    grids = [grid for grid in read_grids(content, lambda cells: len(_parts(cells))) if grid.lines]
    for grid in grids:
        header = max(grid.lines[:HEADER_WITHIN], key=lambda line: len(_parts(line.cells)))
        if parts := _parts(header.cells):
            below = [line for line in grid.lines if line.number > header.number and line.cells != header.cells]
            return _checked([(line, _name(line, parts)) for line in below])
    if grids and _is_one_column(grids[0]):
        return _checked([(line, next(filter(None, line.cells))) for line in grids[0].lines])
    reason = _("Colonne des noms introuvable. Donnez-lui pour titre « Prénom », « Nom » ou « Élève ».")
    raise Refusal(reason, code="missing_column")


def has_headings(text: str) -> bool:
    """Whether typed text is cells pasted from a list, with their header."""
    rows = (line.replace(";", "\t").replace(",", "\t").split("\t") for line in text.splitlines()[:3])
    return any(_parts(cells) and (not number or len(cells) > 1) for number, cells in enumerate(rows))


def _parts(cells: list[str]) -> dict[str, int]:
    """The first of two « Nom » is the pupil's, the next a parent's."""
    found = [(PART_OF.get(heading_key(cell), ""), place) for place, cell in enumerate(cells)]
    return {part: place for part, place in reversed(found) if part}


def _is_one_column(grid: Grid) -> bool:
    return all(sum(map(bool, line.cells)) == 1 for line in grid.lines)


def _name(line: Line, parts: dict[str, int]) -> str:
    first, usual, last, whole = (line.at(parts[part]) if part in parts else "" for part in HEADINGS)
    if "first" in parts and {"usual", "last"} & parts.keys():
        return f"{first} {usual or last}"
    return whole or first or usual or last


def _checked(found: list[tuple[Line, str]]) -> list[str]:
    names = []
    for line, text in found:
        text = NUMBERING.sub("", text)
        if not any(map(str.isalpha, text)) or FOOTER.match(word_of(text)):
            continue
        if len(name := clean_line(text)) > LONGEST_PLAYER_NAME:
            reason = _("Ligne %(row)d : ce nom dépasse %(count)d caractères.")
            raise Refusal([Fault("invalid", reason % {"row": line.number, "count": LONGEST_PLAYER_NAME}, line.number)])
        names.append(name)
    if not names:
        raise Refusal(_("Cette liste ne contient aucun nom."), code="empty")
    return names
