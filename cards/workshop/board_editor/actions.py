"""What the editor's buttons do to a draft."""

import re

from django.utils.translation import gettext as _

from cards.boards.checking import MOST_EXITS, MOST_SQUARES
from cards.toolkit.refusals import Refusal
from cards.workshop.board_editor import edits
from cards.workshop.board_editor.draft import Draft

MOVE = re.compile(r"move:([0-9]{1,4}),([0-9]{1,4})")


def offered(draft: Draft) -> set[str]:
    actions = {"undo"} if draft.previous else set()
    if draft.selected_of("street"):
        actions.add("remove")
    if name := draft.selected_of("square"):
        square = draft.town.square[name]
        if square.kind not in edits.ENDS:
            actions.add("remove")
        if name != draft.town.bar:
            actions |= {"insert", "branch"}
    return actions


def perform(draft: Draft, action: str) -> Draft:
    """An action that is not on offer only redraws."""
    town, square, street = draft.town, draft.selected_of("square"), draft.selected_of("street")
    if (move := MOVE.fullmatch(action)) and (square or street):
        change = edits.change_square if square else edits.change_street
        moved = change(town, square or street, x=min(int(move[1]), town.width), y=min(int(move[2]), town.height))
        return Draft(moved, draft.selected, town)
    if action not in offered(draft):
        return draft
    if action == "undo" and draft.previous:
        names = {key: street.name for key, street in town.street.items()}
        return Draft(edits.rename_streets(draft.previous, names), draft.selected)
    if action == "remove":
        return Draft(edits.remove_square(town, square) if square else edits.remove_street(town, street), "", town)
    if max(len(town.squares), len(town.streets)) >= MOST_SQUARES:
        raise Refusal(_("Le plateau est plein : supprimez d’abord une case ou une rue."))
    if action == "insert":
        grown, added = edits.insert_after(town, square)
    elif len(town.square[square].next) >= MOST_EXITS:
        raise Refusal(_("Cette case a déjà toutes ses sorties : ouvrez la rue depuis une autre."))
    else:
        grown, added = edits.open_street(town, square, _("Rue Nouvelle"))
    return Draft(grown, f"square:{added}", town)
