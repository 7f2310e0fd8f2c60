from collections.abc import Iterable
from dataclasses import dataclass

from cards.buildings import catalogue
from cards.buildings import selectors as buildings
from cards.buildings.card import Card, Colour
from cards.buildings.names import fold
from scoring import notation
from scoring.models import Entry, Sheet
from scoring.rules.grid import Grid
from scoring.rules.pad import Pad
from scoring.sheets.ports import clubs


@dataclass(frozen=True)
class PlayerResult:
    seat: int
    name: str
    lines: dict[str, int]
    total: int
    building_count: int
    rank: int


def results(*, sheet: Sheet) -> list[PlayerResult]:
    """In seat order; empty until every column is entered."""
    return [
        PlayerResult(entry.seat, str(entry), entry.lines, entry.total, entry.building_count, entry.rank)
        for entry in Entry.objects.filter(sheet=sheet)
        if entry.rank is not None
    ]


def cards_in(entries: Iterable[Entry]) -> list[Card]:
    grids = (entry.community for entry in entries if isinstance(entry.community, Grid))
    return list(dict.fromkeys(card for grid in grids for card in grid.buildings.values() if isinstance(card, Card)))


def counted_cards(*, sheet: Sheet) -> list[Card]:
    """The pad's rows: the cards in play, then any that left the game after a column had counted it."""
    pads = (entry.community for entry in sheet.entries.all() if isinstance(entry.community, Pad))
    cards: dict[str, Card] = {}
    for card in [*sheet.in_play, *(built.card for pad in pads for built in pad.built)]:
        cards.setdefault(card.face, card)
    return list(cards.values())


def offered_cards(*, sheet: Sheet | None = None) -> list[Card]:
    """The site's cards, then the club's. One that a sheet already uses comes last, with its values there."""
    if sheet is None:
        return buildings.all_cards()
    club = clubs().content_of(sheet)
    return [
        *buildings.all_cards(owned=[*sheet.categories, *club.categories], owned_buildings=club.buildings),
        *(club.box.own_cards if club.box else ()),
        *counted_cards(sheet=sheet),
        *cards_in(sheet.entries.all()),
    ]


def card_finder(*, sheet: Sheet | None = None) -> notation.CardFinder:
    """Most grids name no card, and then cost no query."""
    known: list[catalogue.Catalogue] = []

    def find(name: str, colour: Colour) -> Card | None:
        if not known:
            known.append(notation.by_name(offered_cards(sheet=sheet)) if sheet else catalogue.listed_cards())
        return known[0].get((fold(name), colour))

    return find
