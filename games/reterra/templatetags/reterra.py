from collections.abc import Iterable
from typing import Any

from django import template

from cards.buildings.codec import card_from_json
from games.reterra.pages.parts import shown_cards

register = template.Library()
register.filter(shown_cards)


@register.filter
def stored_cards(cards: Iterable[dict[str, Any]]) -> list[dict[str, Any]]:
    """The cards in a table's options."""
    return shown_cards(map(card_from_json, cards))
