"""Editing cards in their list."""

from functools import cached_property
from typing import Any, cast

from django import forms
from django.utils.translation import gettext as _

from cards.decks.typed_cards import InvalidField, read_words
from cards.models import Card, Level
from cards.toolkit.edits import EditForm


class RowForm(EditForm, forms.ModelForm[Card]):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, field in self.fields.items():
            field.label = _("%(field)s de « %(card)s »") % {"field": field.label, "card": self.instance}
            field.widget.attrs["aria-label"] = field.label
            if name == "description":
                field.widget.attrs |= {"rows": 3, "lang": "fr", "placeholder": _("Ce que montre l’image")}
            elif name == "family":
                field.widget.attrs["placeholder"] = _("Famille")
            elif name == "level":
                cast(forms.ChoiceField, field).choices = Level.choices

    def clean(self) -> None:
        for name in self.cleaned_data.keys() & {"description", "family"}:
            try:
                self.cleaned_data[name] = read_words(name, self.cleaned_data[name])
            except InvalidField as error:
                self.add_error(name, str(error))


class RowFormSet(forms.BaseModelFormSet[Card, RowForm]):
    @cached_property
    def all_rows(self) -> list[RowForm]:
        return super().forms

    @cached_property
    def forms(self) -> list[RowForm]:
        """A card that was deleted meanwhile holds up no other row."""
        return [form for form in self.all_rows if form.instance.pk]

    def add_fields(self, form: RowForm, index: int | None) -> None:
        # Django's own field would look each card up again.
        form.fields["id"] = forms.IntegerField(initial=form.instance.pk, required=False, widget=forms.HiddenInput)
