from django.db.models import Count, Q, QuerySet

from cards.boards.starter_town import STARTER_TOWN
from cards.boards.town import Town
from cards.models import Board, Deck


def public_decks() -> QuerySet[Deck]:
    """The decks that any visitor may draw from and print, each with its `size`."""
    decks = Deck.objects.filter(listed=True).annotate(size=Count("cards", filter=Q(cards__is_active=True)))
    return decks.filter(size__gt=0).order_by("-is_default", "name")


def town_of(board: Board | None) -> Town:
    """A site without a board still needs street names."""
    return Town.from_json(board.layout) if board else STARTER_TOWN
