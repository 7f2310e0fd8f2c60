"""A club's own decks, Reterra categories and buildings."""

from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from cards.buildings import selectors
from cards.buildings.forms import BuildingForm, CategoryForm
from cards.buildings.models import Building, Category
from cards.decks import services as decks
from cards.models import Deck
from games.clubs.models import Club
from games.livre_dor.models import Shelf
from scoring.models import Box


@transaction.atomic
def create_deck(*, club: Club, kind: str, name: str) -> Deck:
    deck = decks.create_deck(kind=kind, name=name, listed=False)
    club.decks.create(deck=deck)
    return deck


@transaction.atomic
def save_category(*, club: Club, form: CategoryForm) -> None:
    club.categories.get_or_create(category=form.save())


@transaction.atomic
def save_building(*, club: Club, form: BuildingForm) -> None:
    club.buildings.get_or_create(building=form.save())


def offered_buildings(club: Club) -> QuerySet[Building]:
    categories, own = (
        club.categories.values_list("category", flat=True),
        club.buildings.values_list("building", flat=True),
    )
    return selectors.buildings(owned=categories, owned_buildings=own)


def delete_private_content(instance: Club, **signal: Any) -> None:
    """Before a club goes. What the site's admin has since offered to everyone stays."""
    for deck in Deck.objects.filter(club_link__club=instance, listed=False):
        decks.delete_deck(deck=deck)
    Box.objects.filter(club_link__club=instance).delete()
    Category.objects.filter(club_link__club=instance, listed=False).delete()
    Building.objects.filter(club_link__club=instance, listed=False, picks=None).delete()


def delete_shelf(instance: Club, **signal: Any) -> None:
    """After a club has gone. Its texts go back to the tables that wrote them."""
    Shelf.objects.filter(pk=instance.shelf_id).delete()


def delete_category(*, category: Category) -> None:
    category.delete()
