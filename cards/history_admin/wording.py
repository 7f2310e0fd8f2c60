"""A change in a person's words."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.apps import apps
from django.contrib import admin
from django.utils.html import format_html
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from cards.boards.town import Town
from cards.decks import selectors
from cards.decks.constraint_wording import LABELS
from cards.decks.constraints import as_typed
from cards.decks.effect_wording import sentence_on_any
from cards.decks.effects import Effect
from cards.history.recording import RECORDED
from cards.models import Change, Deck, Picture

MODELS: dict[str, Any] = {name.partition(".")[2].lower(): apps.get_model(name) for name in ("cards.Card", *RECORDED)}


@dataclass(frozen=True)
class Difference:
    label: object
    before: object
    after: object


class Differences:
    """For one page of changes, in a fixed number of queries. It names no private deck."""

    def __init__(self, changes: list[Change]) -> None:
        self.changes = changes

    def of(self, change: Change) -> list[Difference]:
        found: list[Difference] = []
        for name, old in change.replaced.items():
            new = change.state.get(name)
            if name == "layout":
                found += _board_differences(old, new)
            elif name == "cards":
                picks = _own_words(MODELS[change.subject])[name]
                found.append(Difference(_("Cartes"), picks(old), picks(new or [])))
            else:
                field = MODELS[change.subject]._meta.get_field(name)
                label = _("Image") if name == "picture_id" else capfirst(field.verbose_name)
                found.append(Difference(label, self._words(field, old), self._words(field, new)))
        return found

    def _words(self, field: Any, value: Any) -> object:
        if isinstance(value, bool):
            return _("oui") if value else _("non")
        if not value and value != 0:
            return _("(vide)")
        if in_words := _own_words(field.model).get(field.name):
            return in_words(value)
        match field.name:
            case "picture":
                picture = self._pictures.get(value)
                url = picture and picture.get_absolute_url()
                return format_html('<img src="{}" alt="{}">', url, _("Image")) if url else _("(image effacée)")
            case "deck":
                return self._decks.get(value, _("un autre paquet"))
            case "constraints" | "constraints_en":
                return "\n".join(f"{LABELS[name]} ({as_typed(target)})" for name, target in value.items())
            case "effect":
                return sentence_on_any(Effect.from_json(value), self._towns) if self._towns else value["kind"]
            case "shape":
                return value.translate(str.maketrans("#./", "■□\n"))
        return dict(field.flatchoices).get(value, value)

    @cached_property
    def _pictures(self) -> dict[str, Picture]:
        states = [state for change in self.changes for state in (change.state, change.replaced)]
        return Picture.objects.in_bulk({state.get("picture_id") for state in states} - {None})

    @cached_property
    def _decks(self) -> dict[int, str]:
        return dict(Deck.objects.filter(listed=True).values_list("pk", "name"))

    @cached_property
    def _towns(self) -> list[Town]:
        return selectors.towns()


def _own_words(model: Any) -> dict[str, Callable[[Any], str]]:
    return getattr(admin.site.get_model_admin(model), "history_words", {}) if admin.site.is_registered(model) else {}


def _board_differences(old: Any, new: Any) -> Iterator[Difference]:
    before, after = ({street["key"]: street for street in layout["streets"]} for layout in (old, new))
    for key in before | after:
        names = [streets[key]["name"] if key in streets else _("(aucune)") for streets in (before, after)]
        if names[0] != names[1]:
            yield Difference(_("Rue"), *names)
        elif before[key] != after[key]:
            yield Difference(names[0], "", _("rue modifiée"))
    if {**old, "streets": None} != {**new, "streets": None} or before == after:
        yield Difference(_("Plan"), "", _("cases, liaisons ou décor modifiés"))
