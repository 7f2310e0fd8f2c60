"""Freezing a board and decks for a game, and reading them back.

Versions and editions are named by a hash of their content, so caching them can never be wrong.
"""

import hashlib
import json
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

from django.db import connection
from django.db.models import Model, QuerySet
from django.utils.translation import gettext as _

from cards.boards.town import Town
from cards.boards.wording import town_in
from cards.decks.effects import Effect
from cards.decks.faces import Face, face_of
from cards.decks.languages import DEALT, Language
from cards.models import Board, Card, CardVersion, Edition, Kind, Level, Picture
from cards.toolkit.refusals import Conflict
from cards.toolkit.text import fold

# With fewer, a game is likely to deal the same card twice.
ENOUGH_CARDS = 10


@dataclass(frozen=True, eq=False)
class FrozenEdition:
    town: Town
    versions: Mapping[str, tuple[str, ...]]
    effects: tuple[Effect, ...]
    # Of each IMAGE and each DÉFI. An edition without them is dealt in the order of its shuffle.
    layouts: tuple[str, ...] = ()
    families: tuple[str, ...] = ()

    @cached_property
    def english_town(self) -> Town:
        return town_in("en", self.town)


def digest_of(content: Any) -> str:
    return hashlib.blake2b(json.dumps(content, sort_keys=True).encode(), digest_size=16).hexdigest()


def cards_in_play(
    *, kind: str, decks: Collection[int] = (), level: int = Level.HARD, language: str = "fr"
) -> list[Card]:
    """The cards of these decks up to this level. With no deck named, those of the default one."""
    cards = _chosen(kind, decks, level).filter(DEALT[language])
    return list(cards.prefetch_related("deck").select_related("picture").defer("search_text").order_by("pk"))


def language_shortage(*, kind: Kind, decks: Collection[int], level: int, language: str) -> str:
    """Says so if a table's language leaves it few of these decks' cards, or none."""
    cards = _chosen(kind, decks, level)
    count = cards.filter(DEALT[language]).count()
    if count >= ENOUGH_CARDS or count == cards.count():
        return ""
    values = {"kind": kind.label, "count": count, "total": cards.count()}
    if language == Language.BOTH:
        found = _("Cartes %(kind)s jouables dans les deux langues : %(count)d sur %(total)d.") % values
    else:
        found = _("Cartes %(kind)s qui ont une version anglaise : %(count)d sur %(total)d.") % values
    if count:
        return f"{found} {_('Les mêmes reviendront souvent.')}"
    return f"{found} {_('Pour commencer, choisissez un autre paquet ou une autre langue dans les réglages.')}"


def freeze_edition(
    *, decks: Mapping[str, Collection[int]], level: int = Level.HARD, board: int | None = None, language: str = "fr"
) -> str:
    chosen_board = (Board.objects.filter(pk=board).first() if board else None) or Board.objects.first()
    if chosen_board is None:
        raise Conflict(_("Le site n’a aucun plateau. Un administrateur doit en créer un."), code="no_board")
    content: dict[str, Any] = {"format": 1, "board": chosen_board.layout}
    versions = []
    for kind in Kind:
        cards = cards_in_play(kind=kind, decks=decks.get(kind, ()), level=level, language=language)
        if not cards:
            if reason := language_shortage(kind=kind, decks=decks.get(kind, ()), level=level, language=language):
                raise Conflict(reason, code="empty_deck")
            reason = _(
                "Le paquet %(kind)s n’a aucune carte en jeu à ce niveau. "
                "Un administrateur doit en ajouter dans Administration › Cartes."
            )
            raise Conflict(reason % {"kind": kind.label}, code="empty_deck")
        frozen = [_version_of(card) for card in cards]
        content[kind.value] = [version.digest for version in frozen]
        versions += frozen
        if kind == Kind.IMAGE:
            content["layouts"] = [card.picture.layout if card.picture else "" for card in cards]
        elif kind == Kind.DEFI:
            content["families"] = [fold(card.family) for card in cards]
        else:
            content["effects"] = [card.effect for card in cards]
    digest = digest_of(content)
    if not Edition.objects.filter(pk=digest).exists():
        _keep_versions(versions)
        _keep(Edition, [Edition(digest=digest, content=content)])
    return digest


def freeze_card(card: Card) -> str:
    """One card, chosen outside an edition. Returns its version."""
    _keep_versions([version := _version_of(card)])
    return version.digest


def freeze_face(shown: Face) -> str:
    """A card that is in no deck. Returns its version."""
    _keep_versions([version := CardVersion(digest=digest_of([None, vars(shown)]), content=vars(shown))])
    return version.digest


@lru_cache(maxsize=64)
def edition(digest: str) -> FrozenEdition:
    content = Edition.objects.get(pk=digest).content
    return FrozenEdition(
        town=Town.from_json(content["board"]),
        versions={kind: tuple(content[kind]) for kind in Kind.values},
        effects=tuple(Effect.from_json(effect) for effect in content["effects"]),
        layouts=tuple(content.get("layouts", ())),
        families=tuple(content.get("families", ())),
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


def _chosen(kind: str, decks: Collection[int], level: int) -> QuerySet[Card]:
    cards = Card.objects.filter(deck__kind=kind, is_active=True, level__lte=level)
    return cards.filter(deck__in=decks) if decks else cards.filter(deck__is_default=True)


def _version_of(card: Card) -> CardVersion:
    content = vars(face_of(card))
    return CardVersion(digest=digest_of([card.pk, content]), card=card, content=content)


def _keep_versions(versions: list[CardVersion]) -> None:
    _keep(CardVersion, versions)
    pictures = [version.content["picture"].partition(".")[0] for version in versions if version.content["picture"]]
    Picture.objects.filter(pk__in=pictures, in_a_game=False).update(in_a_game=True)


def _keep(model: type[Model], rows: list[Any]) -> None:
    model._default_manager.bulk_create(rows, ignore_conflicts=True)
