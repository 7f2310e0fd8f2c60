"""What decks need from higher apps."""

from collections.abc import Collection, Mapping
from typing import Any, Protocol

from cards.models import Deck
from cards.toolkit.ports import Port


class Clubs(Protocol):
    def may_propose(self, user: Any) -> bool:
        """Whether a signed-in user who is no editor may propose cards."""

    def manages_deck(self, user: Any, deck: Deck) -> bool:
        """Asked of a signed-in user and a private deck."""

    def home_of_deck(self, deck: Deck) -> tuple[str, str] | None:
        """The label and the address of the page that a private deck belongs to."""


class LivreDor(Protocol):
    def count_by_card(self, card_ids: Collection[int]) -> Mapping[int, int]:
        """How many of each card's texts are in the book, in one query."""


clubs: Port[Clubs] = Port(Clubs)
livre_dor: Port[LivreDor] = Port(LivreDor)
