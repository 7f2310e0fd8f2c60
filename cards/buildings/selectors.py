"""What is on offer: everything listed, plus the private categories and buildings whose ids the caller owns."""

from collections.abc import Iterable

from django.db.models import Q, QuerySet

from cards.buildings.card import Card, Design
from cards.buildings.models import Building, Category


def categories(*, owned: Iterable[int] = ()) -> list[Category]:
    """The first-game category comes first, and mixes last."""
    return list(Category.objects.filter(Q(listed=True) | Q(pk__in=list(owned))).prefetch_related("picks__building"))


def buildings(*, owned: Iterable[int] = (), owned_buildings: Iterable[int] = ()) -> QuerySet[Building]:
    """`owned` names categories, whose buildings come with them."""
    private = Building.objects.filter(Q(picks__category__in=list(owned)) | Q(pk__in=list(owned_buildings)))
    return Building.objects.filter(Q(listed=True) | Q(pk__in=private.values("pk")))


def all_designs(*, owned: Iterable[int] = (), owned_buildings: Iterable[int] = ()) -> list[Design]:
    return [building.design() for building in buildings(owned=owned, owned_buildings=owned_buildings)]


def all_cards(*, owned: Iterable[int] = (), owned_buildings: Iterable[int] = ()) -> list[Card]:
    """Both sides of every building. Of two namesakes, the private one comes last."""
    offered = buildings(owned=owned, owned_buildings=owned_buildings).order_by("folded_name", "-listed", "pk")
    return [card for building in offered for card in building.cards()]
