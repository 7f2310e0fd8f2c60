from dataclasses import replace
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from cards.boards.checking import LARGEST_SIDE, LONGEST_NAME, MOST_EXITS
from cards.boards.town import Square, SquareKind, Street, Town
from cards.boards.wording import SQUARE_NAMES
from cards.toolkit.forms import LineField
from cards.workshop.board_editor import edits
from cards.workshop.board_editor.draft import Draft, square_names

EXITS = [f"exit-{number}" for number in range(1, MOST_EXITS + 1)]
SMALLEST_SIDE = 200


class BoardForm(forms.Form):
    """The board's name and size, every street's name, and the one square or street that is selected."""

    use_required_attribute = False

    name = LineField(label=gettext_lazy("Nom du plateau"), max_length=80)
    is_default = forms.BooleanField(label=gettext_lazy("Le proposer par défaut aux nouvelles tables"), required=False)
    show = forms.CharField(label=gettext_lazy("Case ou rue à modifier"), required=False, widget=forms.Select)
    width = forms.IntegerField(label=gettext_lazy("Largeur"), min_value=SMALLEST_SIDE, max_value=LARGEST_SIDE)
    height = forms.IntegerField(label=gettext_lazy("Hauteur"), min_value=SMALLEST_SIDE, max_value=LARGEST_SIDE)

    def __init__(self, draft: Draft, data: QueryDict | None = None, **initial: Any) -> None:
        town = draft.town
        initial |= {"show": draft.selected, "width": town.width, "height": town.height}
        super().__init__(data, initial=initial, label_suffix="")
        self.draft = draft
        self.square = town.square.get(draft.selected_of("square"))
        self.street = town.street.get(draft.selected_of("street"))
        self.fields["show"].widget.choices = [
            ("", _("Choisissez…")),
            (_("Cases"), [(f"square:{square}", name) for square, name in square_names(town).items()]),
            (_("Rues"), [(f"street:{street.key}", street.name) for street in town.streets]),
        ]
        for street in town.streets:
            label = _("Nom de la rue « %(name)s »") % {"name": street.name}
            self.fields[f"name-{street.key}"] = LineField(label=label, max_length=LONGEST_NAME, initial=street.name)
        if self.square:
            self._add_square_fields(self.square, town)
        if self.street:
            label = _("C’est une impasse : on en ressort par où l’on est entré")
            self.fields["impasse"] = forms.BooleanField(label=label, required=False, initial=self.street.impasse)
        if place := self.square or self.street:
            self._add_position_fields(place)

    def _add_square_fields(self, square: Square, town: Town) -> None:
        if square.kind not in edits.ENDS:
            kinds = [(kind.value, name) for kind, name in SQUARE_NAMES.items() if kind not in edits.ENDS]
            streets = [("", _("Hors de toute rue")), *((street.key, street.name) for street in town.streets)]
            self.fields["kind"] = forms.ChoiceField(
                label=_("Sorte de case"), choices=kinds, initial=square.kind.value, widget=forms.RadioSelect
            )
            self.fields["in_street"] = forms.ChoiceField(
                label=_("Dans la rue"), choices=streets, initial=square.street, required=False
            )
        if square.kind != SquareKind.BAR:
            others = [("", "—"), *(choice for choice in square_names(town).items() if choice[0] != square.id)]
            for name, following in zip(EXITS, (*square.next, *[""] * MOST_EXITS), strict=False):
                label = _("Mène à") if name == EXITS[0] else _("et aussi à")
                self.fields[name] = forms.ChoiceField(label=label, choices=others, initial=following, required=False)

    def _add_position_fields(self, place: Square | Street) -> None:
        for name, label, value in (("x", _("Depuis la gauche"), place.x), ("y", _("Depuis le haut"), place.y)):
            self.fields[name] = forms.IntegerField(label=label, min_value=0, max_value=LARGEST_SIDE, initial=value)

    def street_names(self) -> list[forms.BoundField]:
        return [self[f"name-{street.key}"] for street in self.draft.town.streets]

    def exits(self) -> list[forms.BoundField]:
        return [self[name] for name in EXITS if name in self.fields]

    def edited(self) -> Draft:
        """The draft with every field that is valid applied to it."""
        self.is_valid()
        before = self.draft.town
        town = replace(before, **self._valid("width", "height"))
        if self.square:
            changes = self._valid("x", "y")
            if len(sort := self._valid("kind", "in_street")) == 2:
                changes |= {"kind": SquareKind(sort["kind"]), "street": sort["in_street"]}
            if len(exits := self._valid(*EXITS)) == MOST_EXITS:
                changes["next"] = tuple(dict.fromkeys(filter(None, exits.values())))
            town = edits.change_square(town, self.square.id, **changes)
        if self.street:
            town = edits.change_street(town, self.street.key, **self._valid("impasse", "x", "y"))
        previous = self.draft.previous if town == before else before
        names = {key: self.cleaned_data.get(f"name-{key}", street.name) for key, street in town.street.items()}
        return Draft(edits.rename_streets(town, names), self.cleaned_data.get("show", ""), previous)

    def _valid(self, *names: str) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in names if name in self.cleaned_data}
