"""The filters of a list of cards, under the names that they have on a deck's own page."""

from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from cards.decks import selectors, spellings
from cards.models import Level
from cards.toolkit.text import fold


class ChoiceFilter(admin.SimpleListFilter):
    """A value that it does not offer finds nothing."""

    lookup = ""

    def has_output(self) -> bool:
        return bool(self.lookup_choices or self.value())

    def condition(self, value: str) -> Q:
        return Q(**{self.lookup: value})

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        if not (value := self.value()):
            return queryset
        is_offered = any(str(key) == value for key, _label in self.lookup_choices)
        return queryset.filter(self.condition(value)) if is_offered else queryset.none()


class DeckFilter(ChoiceFilter):
    title, parameter_name, lookup = _("paquet"), "paquet", "deck"

    def lookups(self, request: HttpRequest, model_admin: Any) -> Any:
        private = _("%(deck)s (privé)")
        return [(deck.pk, deck if deck.listed else private % {"deck": deck}) for deck in model_admin.decks(request)]


class LevelFilter(ChoiceFilter):
    title, parameter_name, lookup = _("niveau"), "niveau", "level"

    def lookups(self, request: HttpRequest, model_admin: Any) -> Any:
        return Level.choices


class FamilyFilter(ChoiceFilter):
    title, parameter_name, lookup = _("famille"), "famille", "family"

    def lookups(self, request: HttpRequest, model_admin: Any) -> Any:
        names = model_admin.get_queryset(request).exclude(family="").order_by().values_list("family", flat=True)
        return [(name, name) for name in sorted(names.distinct(), key=fold)]


class EffectFilter(ChoiceFilter):
    title, parameter_name, lookup = _("effet"), "effet", "effect__kind"

    def lookups(self, request: HttpRequest, model_admin: Any) -> Any:
        return spellings.EFFECT_LABELS.items()


class StateFilter(ChoiceFilter):
    title, parameter_name = _("état"), "etat"

    def lookups(self, request: HttpRequest, model_admin: Any) -> Any:
        return selectors.state_labels(model_admin.kind)

    def condition(self, value: str) -> Q:
        return selectors.STATES[value]
