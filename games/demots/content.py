"""The frozen board and cards that a table plays with."""

from cards.boards.town import Town
from cards.decks import editions
from cards.decks.effect_wording import effect_sentence
from cards.decks.effects import Effect
from cards.decks.faces import Face
from cards.toolkit.wording import quoting
from games.demots.rules.state import Content
from games.tables.table import Table
from games.writing.content import edition_of, version_read


def content_of(table: Table) -> Content:
    edition = edition_of(table)
    images, defis = len(edition.versions["image"]), len(edition.versions["defi"])
    return Content(edition.town, images, defis, edition.effects, edition.layouts, edition.families)


def town_of(table: Table) -> Town:
    """The board, with its streets named as this request reads them."""
    edition = edition_of(table)
    return edition.english_town if version_read(table) == "en" else edition.town


def version_of(table: Table, deck: str, card: int) -> str:
    return edition_of(table).versions[deck][card]


def face_of(table: Table, deck: str, card: int) -> Face:
    return editions.face(version_of(table, deck, card)).in_language(version_read(table))


def sentence_of(table: Table, surprise: int) -> str:
    face = face_of(table, "surprise", surprise)
    effect = Effect.from_json(face.effect)
    return quoting(effect_sentence(effect, town_of(table)), face.language, effect.task)
