"""Searching, filtering and sorting a deck's list."""

from collections.abc import Sequence
from typing import Any
from urllib.parse import parse_qsl, urlencode

from django import forms
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from cards.decks import selectors, spellings
from cards.models import Card, Deck, Kind, Level
from cards.toolkit.text import clean_line

ORDERS = {"": ("-pk",), "alphabet": ("search_text", "pk"), "tirages": ("-times_drawn", "-pk")}
BY_LIVRE_DOR = "livre-dor"


class CardFilter(forms.Form):
    """A value that makes no sense filters nothing."""

    def __init__(self, query: Any, deck: Deck) -> None:
        super().__init__({name: clean_line(value[:1000])[:200] for name, value in query.items()})
        self.deck = deck
        self.fields["q"] = forms.CharField(
            label=_("Rechercher"), required=False, widget=forms.SearchInput({"placeholder": _("Rechercher une carte")})
        )
        anything = ("", _("Peu importe"))
        if deck.kind == Kind.DEFI:
            self._offer("famille", _("Famille"), [anything, *((name, name) for name in selectors.families(deck))])
        if deck.kind == Kind.SURPRISE:
            self._offer("effet", _("Effet"), [anything, *spellings.EFFECT_LABELS.items()])
        self._offer("niveau", _("Niveau"), [anything, *Level.choices])
        self._offer("etat", _("État"), [anything, *selectors.state_labels(deck.kind)])
        orders = [
            ("", _("Les plus récentes")),
            ("alphabet", _("Ordre alphabétique")),
            ("tirages", _("Les plus tirées")),
            (BY_LIVRE_DOR, _("Les plus présentes au livre d’or")),
        ]
        self._offer("tri", _("Tri"), orders)
        self.is_valid()
        self.chosen: dict[str, str] = {name: value for name, value in self.cleaned_data.items() if value}

    def _offer(self, name: str, label: str, choices: Sequence[tuple[Any, Any]]) -> None:
        self.fields[name] = forms.ChoiceField(label=label, choices=choices, required=False)

    @property
    def menus(self) -> list[forms.BoundField]:
        return [field for field in self if field.name != "q"]

    @property
    def uses_menus(self) -> bool:
        return bool(self.chosen.keys() - {"q"})

    def cards(self) -> QuerySet[Card]:
        cards = selectors.matching(self.deck.cards.all(), self.chosen.get("q", ""))
        lookups = {"famille": "family", "effet": "effect__kind", "niveau": "level"}
        cards = cards.filter(**{lookup: self.chosen[name] for name, lookup in lookups.items() if name in self.chosen})
        return cards.filter(selectors.STATES[self.chosen["etat"]]) if "etat" in self.chosen else cards

    def sorted_ids(self) -> list[int]:
        order = self.chosen.get("tri", "")
        ids = list(self.cards().order_by(*ORDERS.get(order, ORDERS[""])).values_list("pk", flat=True))
        if order == BY_LIVRE_DOR:
            ids.sort(key=selectors.livre_dor_counts(ids).__getitem__, reverse=True)
        return ids


def list_address(deck: Deck, query: str) -> str:
    """The deck's list as the user left it."""
    kept = urlencode(parse_qsl(query[:1000]))
    return f"{deck.get_absolute_url()}?{kept}" if kept else deck.get_absolute_url()
