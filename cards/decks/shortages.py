"""Warnings about a default deck that some tables cannot start with."""

from django.db.models import Min, QuerySet
from django.utils.translation import gettext as _

from cards.models import Card, Deck, Level


def shortage(deck: Deck) -> str:
    level = _easiest(deck.cards.all()) if deck.is_default else Level.EASY
    if level == Level.EASY:
        return ""
    if level is None:
        sentence = _(
            "Le paquet par défaut « %(deck)s » n’a plus aucune carte en jeu : ses tables ne peuvent pas commencer. "
            "Remettez une carte en jeu, ou choisissez un autre paquet par défaut."
        )
    else:
        sentence = _(
            "Le paquet par défaut « %(deck)s » n’a aucune carte facile en jeu : "
            "une table de ce niveau ne peut pas commencer."
        )
    return sentence % {"deck": deck}


def shortage_without(deck: Deck, cards: QuerySet[Card]) -> str:
    """What taking these cards out of their deck would cause."""
    left = _easiest(deck.cards.exclude(pk__in=cards.values("pk")))
    if not deck.is_default or left == _easiest(deck.cards.all()):
        return ""
    if left is None:
        return _("Le paquet par défaut n’aura plus aucune carte en jeu : ses tables ne pourront plus commencer.")
    return _("Le paquet par défaut n’aura plus de carte facile : une table de ce niveau ne pourra plus commencer.")


def _easiest(cards: QuerySet[Card]) -> int | None:
    level: int | None = cards.filter(is_active=True).aggregate(level=Min("level"))["level"]
    return level
