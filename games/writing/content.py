"""The decks, the language and the frozen cards that a writing table plays with."""

from collections.abc import Mapping, Sequence

from cards.boards.wording import street_in
from cards.decks import editions
from cards.decks.faces import Face
from cards.decks.languages import Language, readers_version
from cards.models import Card, Kind
from games.models import Game
from games.tables.kinds import KINDS
from games.tables.table import Table


def writes(game: Game) -> bool:
    """Whether it is a writing game."""
    return getattr(KINDS[game.kind], "keeps_texts", False)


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
        if kind in decks
    )
    return list(filter(None, found))


def edition_of(table: Table) -> editions.FrozenEdition:
    return editions.edition(table.game.options["edition"])


def freeze_content(table: Table) -> None:
    """At the start. Automata go on writing in the language in which it was asked for."""
    options = table.game.options
    if (decks := decks_left(options["decks"])) != options["decks"]:
        options["decks"] = decks
        table.announce("default_deck")
    options["edition"] = editions.freeze_edition(
        decks=decks, level=options["level"], board=options.get("board"), language=language_of(table.game)
    )
    options["automata_language"] = version_read(table)


def other_version(table: Table, version: str, street: str) -> tuple[Face, str] | None:
    """At a table that plays in both languages, the card and the street that the other players read."""
    language = "fr" if version_read(table) == "en" else "en"
    if language_of(table.game) != Language.BOTH or not (face := editions.face(version)).english:
        return None
    return face.in_language(language), street_in(language, street)


def described(face: Face) -> dict[str, object]:
    """A card as the API gives it."""
    picture: dict[str, object] = {"picture": face.picture_url, "description": face.description, "credit": face.credit}
    words: dict[str, object] = {"text": face.text, "family": face.family, "constraints": face.constraints}
    return (picture if face.picture else {}) | (words if face.text or face.constraints else {})
