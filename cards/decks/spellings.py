"""The words for effects, targets, levels and yes or no in a file. Exports write the first of each list."""

from collections.abc import Mapping, Sequence
from typing import TypeVar

from django.utils.translation import gettext_lazy as _

from cards.decks.effects import EffectKind, Target
from cards.models import Level
from cards.toolkit.spreadsheets.reading import heading_key

T = TypeVar("T")

EFFECTS = {
    EffectKind.FORWARD: ("avancer", "avancez", "avance"),
    EffectKind.BACK: ("reculer", "reculez", "recule"),
    EffectKind.GO_TO_STREET: ("rue", "aller à une rue"),
    EffectKind.GO_TO_IMPASSE: ("impasse", "aller dans l’impasse"),
    EffectKind.SWAP: ("échanger", "échange", "échanger sa place"),
    EffectKind.MOVE_OTHER: ("déplacer un autre", "déplacer un adversaire"),
    EffectKind.MOVE_OTHERS: ("déplacer les autres", "déplacer tous les autres"),
    EffectKind.ROLL_AGAIN: ("relancer", "rejouer", "relancer le dé"),
    EffectKind.SKIP_TURN: ("passer", "passer son tour", "passer un tour"),
    EffectKind.SHIELD: ("bouclier", "abri"),
    EffectKind.FORFEIT: ("gage",),
}
TARGETS = {Target.CHOSEN: ("au choix", "choix"), Target.FIRST: ("premier",), Target.LAST: ("dernier",)}
LEVELS = {
    Level.EASY: ("facile", "easy", "simple", "niveau 1"),
    Level.MEDIUM: ("moyen", "moyenne", "medium", "niveau 2"),
    Level.HARD: ("corsé", "difficile", "dur", "hard", "niveau 3"),
}
ANSWERS = {True: ("oui", "o", "yes", "y", "vrai", "1", "x"), False: ("non", "n", "no", "faux", "0")}

EFFECT_LABELS = {
    EffectKind.FORWARD: _("Avancer"),
    EffectKind.BACK: _("Reculer"),
    EffectKind.GO_TO_STREET: _("Aller à une rue"),
    EffectKind.GO_TO_IMPASSE: _("Aller dans l’impasse"),
    EffectKind.SWAP: _("Échanger sa place"),
    EffectKind.MOVE_OTHER: _("Déplacer un adversaire"),
    EffectKind.MOVE_OTHERS: _("Déplacer tous les autres"),
    EffectKind.ROLL_AGAIN: _("Relancer le dé"),
    EffectKind.SKIP_TURN: _("Passer son tour"),
    EffectKind.SHIELD: _("Être à l’abri d’un mauvais coup"),
    EffectKind.FORFEIT: _("Faire un gage"),
}
TARGET_LABELS = {
    Target.CHOSEN: _("Au choix du joueur"),
    Target.FIRST: _("Le plus proche du Bar"),
    Target.LAST: _("Le plus éloigné du Bar"),
}


def meaning(typed: str, spellings: Mapping[T, Sequence[str]]) -> T | None:
    """The value that is spelled so, in any case and with or without accents, or that is typed as it is stored."""
    for value, words in spellings.items():
        if typed == words[0] or typed.casefold() == str(value).casefold():
            return value
    # Dropping the sign would make "-1" a level.
    key = heading_key(typed) if not typed.startswith(("-", "−")) else ""
    return next((value for value, words in spellings.items() if key in map(heading_key, words)), None)


def listed(spellings: Mapping[T, Sequence[str]]) -> str:
    return ", ".join(words[0] for words in spellings.values())
