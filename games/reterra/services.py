from collections.abc import Sequence
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from cards.buildings import services as buildings
from cards.buildings.card import Card
from cards.buildings.models import Category
from cards.buildings.names import fold
from games.accounts.models import Guest
from games.models import Seat
from games.reterra.models import FinalSheet, FrozenBox, SavedChoice
from games.reterra.rules.box import Box
from games.reterra.rules.state import State
from games.reterra.selectors import sheet_of
from games.tables.table import Table
from scoring.sheets import services as sheets


def freeze(box: Box) -> None:
    FrozenBox.objects.get_or_create(digest=box.digest, defaults={"content": box.to_json()})


def write_sheet(*, table: Table, state: State) -> None:
    """Before the first turn there is nothing to count, and so no winner."""
    players = [
        (_name_on_sheet(seat), state.communities[number].grid if state.past else None)
        for number, seat in sorted(table.numbered.items())
    ]
    title = _("Partie en ligne interrompue") if state.stopped else _("Partie en ligne")
    sheet = sheets.create_finished_sheet(players=players, title=title, forfeits=state.forfeits)
    FinalSheet.objects.create(game=table.game, sheet=sheet)


def erase_name_on_sheet(sender: type, *, seat: Seat, **signal: Any) -> None:
    if seat.number is not None and (sheet := sheet_of(seat.game)):
        sheets.rename_player(sheet=sheet, seat=seat.number, name="")


class SheetNames:
    def erase_name(self, seat: Seat) -> None:
        erase_name_on_sheet(Seat, seat=seat)


@transaction.atomic
def save_choice(*, guest: Guest, name: str, cards: Sequence[Card]) -> None:
    """Saving under a name that the host already uses replaces that choice."""
    for saved in SavedChoice.objects.filter(guest=guest).select_related("category"):
        if fold(saved.category.name) == fold(name):
            saved.delete()
    SavedChoice.objects.create(guest=guest, category=buildings.save_category(name=name, cards=cards))


def delete_category_too(sender: type, *, instance: SavedChoice, **signal: Any) -> None:
    """Nobody else could reach the category, unless an admin has since listed it."""
    Category.objects.filter(pk=instance.category_id, listed=False).delete()


def forget_choice(*, among: QuerySet[SavedChoice], category: int) -> bool:
    """False if there was none."""
    return bool(among.filter(category=category).delete()[0])


def _name_on_sheet(seat: Seat) -> str:
    return _("%(name)s (automate)") % {"name": seat.name} if seat.automaton else seat.name
