"""The frozen board and cards that a table plays with."""

from collections.abc import Mapping, Sequence

from cards.decks import editions
from cards.decks.faces import Face
from cards.models import Card
from games.demots.rules.state import Content
from games.tables.table import Table


def decks_left(chosen: Mapping[str, Sequence[int]]) -> dict[str, list[int]]:
    """Without those that have since been deleted or emptied. A kind left with none plays its default deck."""
    named = [pk for decks in chosen.values() for pk in decks]
    left = set(Card.objects.filter(deck__in=named, is_active=True).values_list("deck", flat=True).distinct())
    return {kind: [pk for pk in decks if pk in left] for kind, decks in chosen.items()}


def edition_of(table: Table) -> editions.FrozenEdition:
    return editions.edition(table.game.options["edition"])


def content_of(table: Table) -> Content:
    edition = edition_of(table)
    return Content(edition.town, len(edition.versions["image"]), len(edition.versions["defi"]), edition.effects)


def version_of(table: Table, deck: str, card: int) -> str:
    return edition_of(table).versions[deck][card]


def face_of(table: Table, deck: str, card: int) -> Face:
    return editions.face(version_of(table, deck, card))
