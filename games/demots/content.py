"""The frozen board and cards that a table plays with."""

from cards import editions
from cards.faces import Face
from games.demots.rules.state import Content
from games.table import Table


def edition_of(table: Table) -> editions.FrozenEdition:
    return editions.edition(table.game.options["edition"])


def content_of(table: Table) -> Content:
    edition = edition_of(table)
    return Content(edition.town, len(edition.versions["image"]), len(edition.versions["defi"]), edition.effects)


def version_of(table: Table, deck: str, card: int) -> str:
    return edition_of(table).versions[deck][card]


def face_of(table: Table, deck: str, card: int) -> Face:
    return editions.face(version_of(table, deck, card))
