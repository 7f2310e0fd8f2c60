from collections.abc import Mapping
from typing import Any, cast

from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from cards.buildings import selectors as buildings
from cards.buildings import wording
from cards.buildings.card import CATEGORY_SIZES, Card, Colour
from cards.buildings.codec import card_from_json, card_to_json
from cards.buildings.forms import CardSelect, CategoryForm
from cards.buildings.models import Category
from cards.buildings.services import check_category
from cards.toolkit.forms import refusals_in
from cards.toolkit.text import clean_line, is_blank
from games.accounts.models import Guest
from games.reterra import selectors, services
from games.tables.forms import OptionsForm
from games.tables.ports import private_content

CUSTOM = "custom"
SLOTS = tuple(f"card_{number}" for number in range(1, len(CATEGORY_SIZES) + 1))
MOST_SAVED_CHOICES = 30


def card_value(card: Card) -> str:
    return f"{card.key}:{card.colour}"


class ReterraOptionsForm(OptionsForm):
    DEFAULTS = OptionsForm.DEFAULTS | {"live_seconds": 180}
    main_template = "reterra/_options.html"
    main_fields = ("category", "sides", *SLOTS, "save_as")

    category = forms.ChoiceField(label=_("Bâtiments"), required=False, widget=forms.RadioSelect)
    sides = forms.ChoiceField(
        label=_("Faces des cartes"),
        required=False,
        choices=[
            ("", _("Celles qui sont conseillées")),
            ("violet", _("Toutes violettes")),
            ("orange", _("Toutes orange")),
        ],
    )
    save_as = forms.CharField(
        label=_("Garder ce choix sous un nom"),
        help_text=_("Facultatif. Il vous sera proposé à vos prochaines tables."),
        max_length=60,
        required=False,
    )

    def __init__(self, data: Mapping[str, Any] | None = None, *, request: HttpRequest | None = None) -> None:
        super().__init__(data, request=request)
        self.saved = list(selectors.saved_choices(request).values_list("category", flat=True)) if request else []
        owned = [*private_content(request, "categories"), *self.saved]
        self.categories = {str(category.pk): category for category in buildings.categories(owned=owned)}
        self.offered = {card_value(card): card for card in buildings.all_cards(owned=owned)}
        self.kept = tuple(map(card_from_json, self.current.get("cards", ())))
        self.offered |= {card_value(card): card for card in self.kept if card_value(card) not in self.offered}
        self.cards: tuple[Card, ...] = ()

        names = [(value, category.name) for value, category in self.categories.items()]
        cast(forms.ChoiceField, self.fields["category"]).choices = [*names, (CUSTOM, gettext("Cinq cartes au choix"))]
        for slot, size in zip(SLOTS, CATEGORY_SIZES, strict=True):
            self.fields[slot] = self._slot_field(slot, size)
        for pace in ("live", "async"):
            self.fields[f"{pace}_seconds"].label = gettext("Temps pour chaque tour")
        self.default = next(iter(self.categories), CUSTOM)
        suggested = self.categories[self.default].cards() if self.categories else ()
        self.initial = {
            **self.initial,
            "category": self.default,
            **dict(zip(SLOTS, map(card_value, suggested), strict=False)),
        }

    @property
    def slots(self) -> list[forms.BoundField]:
        return [self[slot] for slot in SLOTS]

    @property
    def offers(self) -> list[dict[str, Any]]:
        """Each category with its cards as suggested, and with all of them on each side."""
        offers = []
        for value, category in self.categories.items():
            cards = category.cards()
            sides = {"suggested": cards, **{colour.value: self._on_side(cards, colour) for colour in Colour}}
            values = " ".join(map(card_value, cards))
            offers.append({"value": value, "category": category, "sides": sides, "values": values})
        return offers

    @property
    def selected(self) -> str:
        return str(self["category"].value() or self.default)

    @property
    def chosen_category(self) -> Category | None:
        return self.categories.get(self.cleaned_data.get("category") or self.default)

    def clean_save_as(self) -> str:
        name = clean_line(self.cleaned_data["save_as"])
        return "" if is_blank(name) else name

    def clean(self) -> None:
        super().clean()
        if "category" not in self.cleaned_data:
            return
        if category := self.chosen_category:
            side = self.cleaned_data.get("sides")
            self.cards = self._on_side(category.cards(), Colour(side)) if side else category.cards()
            self.cleaned_data["save_as"] = ""
            return
        self.cards = tuple(self.offered[value] for slot in SLOTS if (value := self.cleaned_data.get(slot)))
        with refusals_in(self, "category"):
            check_category(self.cards)
        if self.cleaned_data.get("save_as") and self.request is None:
            self.add_error("save_as", gettext("Un choix ne se garde que depuis un navigateur."))
        elif self.cleaned_data.get("save_as") and len(self.saved) >= MOST_SAVED_CHOICES:
            message = gettext("Vous gardez déjà %(count)d choix : oubliez-en un depuis la page des règles.")
            self.add_error("save_as", message % {"count": MOST_SAVED_CHOICES})

    def options(self, pace: str) -> dict[str, Any]:
        name = self.chosen_category.name if self.chosen_category else self.cleaned_data.get("save_as", "")
        if not name and self.cards == self.kept:
            name = self.current.get("category", "")
        return super().options(pace) | {"category": name, "cards": [card_to_json(card) for card in self.cards]}

    def answers(self, options: Mapping[str, Any], pace: str) -> dict[str, Any]:
        values = [card_value(card_from_json(card)) for card in options["cards"]]
        answers = super().answers(options, pace) | dict(zip(SLOTS, values, strict=True))
        for offer in self.offers:
            for side, cards in offer["sides"].items():
                if offer["category"].name == options["category"] and list(map(card_value, cards)) == values:
                    return answers | {"category": offer["value"], "sides": "" if side == "suggested" else side}
        return answers | {"category": CUSTOM, "sides": ""}

    def remember(self, guest: Guest) -> None:
        if name := self.cleaned_data["save_as"]:
            services.save_choice(guest=guest, name=name, cards=self.cards)

    def _slot_field(self, slot: str, size: int) -> forms.ChoiceField:
        cards = {value: card for value, card in self.offered.items() if card.shape.size == size}
        choices = [(value, wording.card_title(card)) for value, card in cards.items()]
        field = forms.ChoiceField(
            label=CategoryForm.base_fields[slot].label, choices=choices, widget=CardSelect, required=False
        )
        field.widget.sentences = {value: wording.sentences(card) for value, card in cards.items()}
        return field

    def _on_side(self, cards: tuple[Card, ...], colour: Colour) -> tuple[Card, ...]:
        return tuple(self.offered[f"{card.key}:{colour}"] for card in cards)
