"""Freezing a board and decks for a game, and reading them back.

Versions and editions are named by a hash of their content, so caching them can never be wrong.
"""

import hashlib
import json
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from django.db import connection
from django.db.models import Model
from django.utils.translation import gettext as _

from cards.boards.town import Town
from cards.decks.effects import Effect
from cards.decks.faces import Face, face_of
from cards.models import Board, Card, CardVersion, Edition, Kind, Level, Picture
from cards.toolkit.refusals import Conflict


@dataclass(frozen=True, eq=False)
class FrozenEdition:
    town: Town
    versions: Mapping[str, tuple[str, ...]]
    effects: tuple[Effect, ...]


def digest_of(content: Any) -> str:
    return hashlib.blake2b(json.dumps(content, sort_keys=True).encode(), digest_size=16).hexdigest()


def cards_in_play(*, kind: str, decks: Collection[int] = (), level: int = Level.HARD) -> list[Card]:
    """The cards of these decks up to this level. With no deck named, those of the default one."""
    cards = Card.objects.filter(deck__kind=kind, is_active=True, level__lte=level)
    cards = cards.filter(deck__in=decks) if decks else cards.filter(deck__is_default=True)
    return list(cards.prefetch_related("deck").select_related("picture").defer("search_text").order_by("pk"))


def freeze_edition(*, decks: Mapping[str, Collection[int]], level: int = Level.HARD, board: int | None = None) -> str:
    chosen_board = (Board.objects.filter(pk=board).first() if board else None) or Board.objects.first()
    if chosen_board is None:
        raise Conflict(_("Le site n’a aucun plateau. Un administrateur doit en créer un."), code="no_board")
    content: dict[str, Any] = {"format": 1, "board": chosen_board.layout}
    versions = []
    for kind in Kind:
        cards = cards_in_play(kind=kind, decks=decks.get(kind, ()), level=level)
        if not cards:
            reason = _(
                "Le paquet %(kind)s n’a aucune carte en jeu à ce niveau. "
                "Un administrateur doit en ajouter dans Administration › Cartes."
            )
            raise Conflict(reason % {"kind": kind.label}, code="empty_deck")
        frozen = [_version_of(card) for card in cards]
        content[kind.value] = [version.digest for version in frozen]
        versions += frozen
        if kind == Kind.SURPRISE:
            content["effects"] = [card.effect for card in cards]
    digest = digest_of(content)
    if not Edition.objects.filter(pk=digest).exists():
        _keep(CardVersion, versions)
        pictures = [version.content["picture"].partition(".")[0] for version in versions if version.content["picture"]]
        Picture.objects.filter(pk__in=pictures, in_a_game=False).update(in_a_game=True)
        _keep(Edition, [Edition(digest=digest, content=content)])
    return digest


@lru_cache(maxsize=64)
def edition(digest: str) -> FrozenEdition:
    content = Edition.objects.get(pk=digest).content
    return FrozenEdition(
        town=Town.from_json(content["board"]),
        versions={kind: tuple(content[kind]) for kind in Kind.values},
        effects=tuple(Effect.from_json(effect) for effect in content["effects"]),
    )


@lru_cache(maxsize=4096)
def face(version: str) -> Face:
    return Face(**CardVersion.objects.get(pk=version).content)


def count_draw(version: str) -> None:
    """In SQL, as it runs inside a move: the ORM would take longer to build it than the whole move takes."""
    with connection.cursor() as cursor:
        cursor.execute(
            "UPDATE cards_card SET times_drawn = times_drawn + 1"
            " WHERE id = (SELECT card_id FROM cards_cardversion WHERE digest = %s)",
            [version],
        )


def _version_of(card: Card) -> CardVersion:
    content = vars(face_of(card))
    return CardVersion(digest=digest_of([card.pk, content]), card=card, content=content)


def _keep(model: type[Model], rows: list[Any]) -> None:
    model._default_manager.bulk_create(rows, ignore_conflicts=True)
