"""The cards that someone is offered, their own first."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any, NamedTuple

from django.http import HttpRequest

from cards.buildings import selectors as buildings
from cards.buildings import wording
from cards.buildings.card import Card
from scoring import notation
from scoring.boxes import access
from scoring.models import CARDS_IN_PLAY, Box, Sheet
from scoring.sheets import selectors as sheets
from scoring.sheets.ports import ClubContent, clubs


class Lineup(NamedTuple):
    """Cards that go together. Those of a past game have no name."""

    name: str
    cards: tuple[Card, ...]


@dataclass(frozen=True)
class Offer:
    box: Box | None
    club: ClubContent = ClubContent()  # noqa: RUF009 (immutable)

    @classmethod
    def to(cls, request: HttpRequest, sheet: Sheet | None = None) -> "Offer":
        return cls(access.own_box(request), clubs().content_of(sheet) if sheet else ClubContent())

    @cached_property
    def _from_the_admin(self) -> list[Card]:
        return buildings.all_cards(owned=self.club.categories, owned_buildings=self.club.buildings)

    @cached_property
    def of_the_site(self) -> list[Card]:
        return buildings.all_cards()

    @property
    def of_the_club(self) -> list[Card]:
        private = [card for card in self._from_the_admin if card not in self.of_the_site]
        return [*(self.club.box.own_cards if self.club.box else ()), *private]

    @property
    def of_the_box(self) -> list[Card]:
        return list(self.box.own_cards) if self.box else []

    @cached_property
    def cards(self) -> list[Card]:
        return [*self.of_the_club, *self.of_the_box, *self.of_the_site]

    def played(self) -> list[tuple[Card, ...]]:
        """The cards of past games, the latest first, with today's values. A club's come before the visitor's."""
        boxes = [box for box in (self.club.box, self.box) if box]
        found = (self._named(box, lineup) for box in boxes for lineup in box.lineups or _only_lineup(box))
        return list(dict.fromkeys(cards for cards in found if cards))

    def lineups(self) -> list[Lineup]:
        """The site's unofficial categories are left out: nobody must get their values by surprise."""
        categories = buildings.categories(owned=self.club.categories)
        named = {each.cards(): each.name for each in categories if not (each.listed and each.unofficial)}
        return [Lineup(named.get(cards, ""), cards) for cards in dict.fromkeys([*self.played(), *named])]

    def up_to_date(self, cards: Iterable[Card]) -> tuple[Card, ...]:
        """An earlier sheet's cards, with the corrections made to them since."""
        boxes = [box for box in (self.box, self.club.box) if box]
        typed = {card.face: card for box in boxes for card in box.own_cards}
        entered = {(card.key, card.colour): card for card in self._from_the_admin}
        return tuple(
            typed.get(card.face, card) if card.any_shape else entered.get((card.key, card.colour), card)
            for card in cards
        )

    def _named(self, box: Box, faces: Iterable[str]) -> tuple[Card, ...]:
        known = {card.face: card for card in [*self._from_the_admin, *box.own_cards]}
        return tuple(known[face] for face in faces if face in known)


def last_played(request: HttpRequest) -> tuple[Card, ...]:
    return next(iter(Offer.to(request).played()), ())


def card_finder(request: HttpRequest) -> notation.CardFinder:
    """For a grid on no sheet: the visitor's own cards, then the site's. A grid that names none costs no query."""

    @cache
    def own() -> notation.CardFinder:
        return notation.finder(Offer.to(request).of_the_box)

    of_the_site = sheets.card_finder()
    return lambda name, colour: own()(name, colour) or of_the_site(name, colour)


def _only_lineup(box: Box) -> list[list[str]]:
    """A box that has never been played, and that holds no more than one game's cards, offers them."""
    cards = box.own_cards
    return [[card.face for card in cards]] if len({card.key for card in cards}) == len(cards) <= CARDS_IN_PLAY else []


def personal_data(user: Any) -> dict[str, Any]:
    box = Box.objects.filter(owner=user).first()
    if box is None:
        return {}
    cards = [
        {"name": card.name, "side": card.colour, "rule": wording.rule_sentence(card.rule)} for card in box.own_cards
    ]
    return {"cards": cards, "played": box.lineups, "terrains": box.terrains}
