"""The frozen board and cards that a table plays with."""

from collections.abc import Mapping, Sequence

from cards.boards.town import Town
from cards.boards.wording import street_in
from cards.decks import editions
from cards.decks.effect_wording import effect_sentence
from cards.decks.effects import Effect
from cards.decks.faces import Face
from cards.decks.languages import Language, readers_version
from cards.models import Card, Kind
from cards.toolkit.wording import quoting
from games.demots.rules.state import Content
from games.models import Game
from games.tables.table import Table


def decks_left(chosen: Mapping[str, Sequence[int]]) -> dict[str, list[int]]:
    """Without those that have since been deleted or emptied. A kind left with none plays its default deck."""
    named = [pk for decks in chosen.values() for pk in decks]
    left = set(Card.objects.filter(deck__in=named, is_active=True).values_list("deck", flat=True).distinct())
    return {kind: [pk for pk in decks if pk in left] for kind, decks in chosen.items()}


def language_of(game: Game) -> str:
    return str(game.options.get("language", Language.FRENCH))


def version_read(table: Table) -> str:
    """The language of the cards and streets that this request is shown."""
    return readers_version(language_of(table.game))


def language_shortages(game: Game) -> list[str]:
    options, language = game.options, language_of(game)
    if language == Language.FRENCH:
        return []
    decks = decks_left(options["decks"])
    found = (
        editions.language_shortage(kind=kind, decks=decks.get(kind, ()), level=options["level"], language=language)
        for kind in Kind
    )
    return list(filter(None, found))


def edition_of(table: Table) -> editions.FrozenEdition:
    return editions.edition(table.game.options["edition"])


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


def other_version(table: Table, deck: str, card: int, square: str) -> tuple[Face, str] | None:
    """At a table that plays in both languages, the card and the street that the other players read."""
    if language_of(table.game) != Language.BOTH:
        return None
    language = "fr" if version_read(table) == "en" else "en"
    face = editions.face(version_of(table, deck, card)).in_language(language)
    return face, street_in(language, edition_of(table).town.street_name(square))


def sentence_of(table: Table, surprise: int) -> str:
    face = face_of(table, "surprise", surprise)
    effect = Effect.from_json(face.effect)
    return quoting(effect_sentence(effect, town_of(table)), face.language, effect.task)
