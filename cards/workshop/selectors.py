from collections.abc import Collection

from django.db.models import Count, Q, QuerySet

from cards.boards.starter_town import STARTER_TOWN
from cards.boards.town import Town
from cards.models import Board, Card, Deck, Kind


def public_decks() -> QuerySet[Deck]:
    """The decks that any visitor may draw from and print, each with its `size`."""
    decks = Deck.objects.filter(listed=True).annotate(size=Count("cards", filter=Q(cards__is_active=True)))
    return decks.filter(size__gt=0).order_by("-is_default", "name")


def cards_leading_to(streets: Collection[str]) -> int:
    """How many of the site's SURPRISE cards in play send a pawn to one of these streets."""
    cards = Card.objects.filter(deck__kind=Kind.SURPRISE, deck__listed=True, is_active=True)
    return sum(effect.get("street") in streets for effect in cards.values_list("effect", flat=True)) if streets else 0


def town_of(board: Board | None) -> Town:
    """A site without a board still needs street names."""
    return Town.from_json(board.layout) if board else STARTER_TOWN
