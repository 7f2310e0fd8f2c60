"""The forms of the admin. They leave `listed` to whoever makes the instance, so a club's pages can use them too."""

import json
from functools import cached_property
from typing import Any, cast

from django import forms
from django.db.models import QuerySet
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from cards.buildings import codec, selectors, services, wording
from cards.buildings.card import CATEGORY_SIZES, Card
from cards.buildings.fields import ShapeField, SideField
from cards.buildings.models import Building, Category
from cards.buildings.names import fold
from cards.buildings.shapes import MAX_CELLS
from cards.history.recording import recording
from cards.toolkit.edits import EditForm
from cards.toolkit.refusals import Refusal
from cards.toolkit.text import clean_line

SPAN = range(MAX_CELLS)


def _clean_name(name: str) -> str:
    if not fold(name := clean_line(name)):
        raise forms.ValidationError(gettext("Ce nom doit contenir une lettre ou un chiffre."))
    return name


class ContentForm(EditForm):
    instance: Any

    @cached_property
    def _started_from(self) -> dict[str, Any]:
        """An edit's form may be posted to make a copy (« Enregistrer en tant que nouveau »): every value is meant."""
        return super()._started_from if self.instance.pk else {}

    def save(self, commit: bool = True) -> Any:
        with recording(self.instance):
            return super().save(commit)  # type: ignore[misc]


class BuildingForm(ContentForm, forms.ModelForm[Building]):
    shape = ShapeField(label=_("Forme"), help_text=_("De 2 à 4 cases. En jeu, la forme se tourne et se retourne."))
    violet = SideField(label=_("Face violette"))
    orange = SideField(label=_("Face orange"))

    class Meta:
        model = Building
        fields = ["name", "unofficial", "shape", "supply_2", "supply_3", "supply_4", "violet", "orange"]

    def shown(self, name: str, value: Any) -> object:
        if name == "shape":
            cells = ["".join("■" if f"{row}-{column}" in value else "□" for column in SPAN) for row in SPAN]
            return "\n".join(cells)
        if name in {"violet", "orange"} and value:
            return wording.sentences(codec.side_from_json(json.loads(value)))
        return super().shown(name, value)

    def clean_name(self) -> str:
        name = _clean_name(self.cleaned_data["name"])
        namesakes = Building.objects.filter(listed=True, folded_name=fold(name)).exclude(pk=self.instance.pk)
        if self.instance.listed and (namesake := namesakes.first()):
            raise forms.ValidationError(gettext("Le bâtiment « %(name)s » existe déjà.") % {"name": namesake.name})
        return name

    def clean_shape(self) -> str:
        shape: str = self.cleaned_data["shape"]
        resized = self.instance.pk and shape.count("#") != self.instance.size
        if resized and (category := services.category_using(self.instance)):
            message = gettext("La catégorie « %(name)s » a besoin que ce bâtiment garde ses %(size)s cases.")
            raise forms.ValidationError(message % {"name": category, "size": self.instance.size})
        return shape


class CardSelect(forms.Select):
    """Each option carries its card's sentences, which a script shows under the list."""

    sentences: dict[str, str]

    class Media:
        css = {"all": ["buildings/forms.css"]}
        js = [forms.Script("buildings/forms.js", type="module")]

    def create_option(self, name: str, value: Any, *args: Any, **kwargs: Any) -> dict[str, Any]:
        option = super().create_option(name, value, *args, **kwargs)
        option["attrs"]["data-sentences"] = self.sentences.get(value, "")
        return option


class CategoryForm(ContentForm, forms.ModelForm[Category]):
    """`buildings` are those on offer: by default the listed ones, and those already in this category."""

    card_1 = forms.ChoiceField(label=_("Premier bâtiment de 2 cases"), widget=CardSelect)
    card_2 = forms.ChoiceField(label=_("Second bâtiment de 2 cases"), widget=CardSelect)
    card_3 = forms.ChoiceField(label=_("Premier bâtiment de 3 cases"), widget=CardSelect)
    card_4 = forms.ChoiceField(label=_("Second bâtiment de 3 cases"), widget=CardSelect)
    card_5 = forms.ChoiceField(label=_("Bâtiment de 4 cases"), widget=CardSelect)

    class Meta:
        model = Category
        fields = ["name", "description", "is_mix"]

    def __init__(self, *args: Any, buildings: QuerySet[Building] | None = None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if buildings is None:
            buildings = selectors.buildings(owned=[self.instance.pk] if self.instance.pk else [])
        self.offered = {_value(card): card for building in buildings for card in building.cards()}
        self.slots = [f"card_{number}" for number in range(1, len(CATEGORY_SIZES) + 1)]
        for slot, size in zip(self.slots, CATEGORY_SIZES, strict=True):
            if slot in self.fields:
                self._offer(cast(forms.ChoiceField, self.fields[slot]), size)
        if self.instance.pk:
            self.initial = {**self.initial, **dict(zip(self.slots, map(_value, self.instance.cards()), strict=False))}

    def _offer(self, field: forms.ChoiceField, size: int) -> None:
        cards = {value: card for value, card in self.offered.items() if card.shape.size == size}
        field.choices = [("", "—"), *((value, wording.card_title(card)) for value, card in cards.items())]
        field.widget.sentences = {value: wording.sentences(card) for value, card in cards.items()}
        rule = gettext("Une catégorie compte deux bâtiments de 2 cases, deux de 3 cases et un de 4 cases.")
        field.error_messages = {**field.error_messages, "required": rule, "invalid_choice": rule}

    def clean_name(self) -> str:
        return _clean_name(self.cleaned_data["name"])

    def clean_description(self) -> str:
        return clean_line(self.cleaned_data["description"])

    def clean(self) -> None:
        super().clean()
        if all(slot in self.cleaned_data for slot in self.slots):
            try:
                services.check_category(self.chosen())
            except Refusal as refusal:
                raise forms.ValidationError(str(refusal)) from refusal

    def chosen(self) -> list[Card]:
        return [self.offered[self.cleaned_data[slot]] for slot in self.slots]

    def _save_m2m(self) -> None:
        # Django calls this once the category has an id, with or without `commit`.
        services.set_cards(category=self.instance, cards=self.chosen())


def _value(card: Card) -> str:
    return f"{card.key}:{card.colour}"
