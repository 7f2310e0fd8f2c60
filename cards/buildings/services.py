from collections.abc import Sequence

from django.utils.translation import gettext as _

from cards.buildings import codec, starter_buildings
from cards.buildings.card import Card, fits_category
from cards.buildings.models import Building, Category, Pick
from cards.buildings.names import fold
from cards.history.recording import recording
from cards.starter.loading import claim_new
from cards.toolkit.refusals import Refusal
from cards.toolkit.text import clean_line


def check_category(cards: Sequence[Card]) -> None:
    if not fits_category(card.shape for card in cards):
        raise Refusal(_("Une catégorie compte deux bâtiments de 2 cases, deux de 3 cases et un de 4 cases."))
    keys = [card.key for card in cards]
    if twice := next((card for card in cards if keys.count(card.key) > 1), None):
        raise Refusal(
            _("« %(name)s » est choisi deux fois : il faut cinq bâtiments différents.") % {"name": twice.name}
        )


def save_category(*, name: str, cards: Sequence[Card], listed: bool = False, is_mix: bool = True) -> Category:
    """Keep a choice of five cards under a name."""
    name = clean_line(name)
    if not 1 <= len(name) <= 60:
        raise Refusal(_("Donnez à cette catégorie un nom de 60 caractères au plus."))
    category = Category(name=name, listed=listed, is_mix=is_mix)
    with recording(category):
        category.save()
        _write_picks(category, cards)
    return category


def set_cards(*, category: Category, cards: Sequence[Card]) -> None:
    with recording(category):
        _write_picks(category, cards)


def _write_picks(category: Category, cards: Sequence[Card]) -> None:
    check_category(cards)
    buildings = Building.objects.in_bulk([card.key for card in cards], field_name="key")
    if gone := next((card for card in cards if card.key not in buildings), None):
        raise Refusal(_("Le bâtiment « %(name)s » n’existe plus.") % {"name": gone.name})
    Pick.objects.filter(category=category).delete()
    Pick.objects.bulk_create(
        Pick(category=category, building=buildings[card.key], colour=card.colour.value, position=position)
        for position, card in enumerate(sorted(cards, key=lambda card: card.shape.size))
    )


def category_using(building: Building) -> str | None:
    """The name of a category that holds it. Whoever edits one of the site's buildings is told no private name."""
    pick = building.picks.select_related("category").order_by("-category__listed", "category").first()
    if pick is None:
        return None
    return pick.category.name if pick.category.listed or not building.listed else _("choix privé")


def delete_building(*, building: Building) -> None:
    if name := category_using(building):
        raise Refusal(_("Retirez d’abord ce bâtiment de la catégorie « %(name)s ».") % {"name": name})
    building.delete()


def load_starter_buildings() -> None:
    """A new starter building gives way to an admin's namesake, and a new category needs all five of its own."""
    new = claim_new("building", (design.key for design in starter_buildings.BUILDINGS))
    for design in starter_buildings.BUILDINGS:
        if design.key in new and not Building.objects.filter(listed=True, folded_name=fold(design.name)).exists():
            Building.objects.create(
                key=design.key,
                name=design.name,
                shape=str(design.shape),
                supply_2=design.supply[0],
                supply_3=design.supply[1],
                supply_4=design.supply[2],
                violet=codec.side_to_json(design.violet),
                orange=codec.side_to_json(design.orange),
                unofficial=True,
            )
    new = claim_new("category", (lineup.key for lineup in starter_buildings.LINEUPS))
    for lineup in (lineup for lineup in starter_buildings.LINEUPS if lineup.key in new):
        present = Building.objects.in_bulk([key for key, _colour in lineup.picks], field_name="key")
        cards = [present[key].design().card(colour) for key, colour in lineup.picks if key in present]
        if fits_category(card.shape for card in cards):
            category = Category.objects.create(
                name=lineup.name, description=lineup.description, is_mix=lineup.is_mix, first_game=lineup.first_game
            )
            _write_picks(category, cards)
