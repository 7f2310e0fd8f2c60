"""Decks, cards and proposals in Django's admin. Forms and services are those of `cards.decks.pages`."""

from cards.admin import cards, decks, proposals

__all__ = ["cards", "decks", "proposals"]
