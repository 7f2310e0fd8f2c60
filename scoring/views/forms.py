"""Starting a sheet, and changing its title and players."""

from datetime import date
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from cards.toolkit.edits import STATE_FIELD, EditForm
from scoring.models import MAX_PLAYERS, MIN_PLAYERS, NAME_LENGTH, TITLE_LENGTH, Entry, Sheet

SEATS = range(1, MAX_PLAYERS + 1)


def _name_field(label: str, **attrs: str) -> forms.CharField:
    widget = forms.TextInput(attrs={"autocomplete": "off", "autocapitalize": "words", **attrs})
    return forms.CharField(label=label, max_length=NAME_LENGTH, required=False, widget=widget)


class StartForm(forms.Form):
    count = forms.TypedChoiceField(
        label=_("Combien de joueurs ?"),
        choices=[(count, count) for count in range(MIN_PLAYERS, MAX_PLAYERS + 1)],
        coerce=int,
        initial=MAX_PLAYERS,
        widget=forms.RadioSelect,
    )
    grid = forms.CharField(required=False, widget=forms.HiddenInput)
    with_cards = forms.BooleanField(required=False, initial=True)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for seat in SEATS:
            label = gettext("Joueur %(n)s") % {"n": seat}
            self.fields[f"name_{seat}"] = _name_field(label, placeholder=label, **{"aria-label": label})

    def name_fields(self) -> list[forms.BoundField]:
        return [self[f"name_{seat}"] for seat in SEATS]

    def names(self) -> list[str]:
        return [self.cleaned_data[f"name_{seat}"] for seat in SEATS][: self.cleaned_data["count"]]


def _with_newcomers(data: Any, entries: list[Entry]) -> Any:
    """A column added since the page was drawn stays as it is."""
    data = data.copy()
    for entry in entries:
        if f"seat_{entry.pk}" not in data:
            data[f"seat_{entry.pk}"] = str(entry.seat + 1)
            data.setdefault(f"name_{entry.pk}", entry.name)
    return data


class SettingsForm(EditForm, forms.Form):
    title = forms.CharField(label=_("Titre"), max_length=TITLE_LENGTH, required=False)
    played_on = forms.DateField(label=_("Date de la partie"), widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"))

    def __init__(self, data: Any, *, sheet: Sheet) -> None:
        entries = self.entries = [] if sheet.fixed_players else list(sheet.entries.all())
        if data:
            data = _with_newcomers(data, entries)
        super().__init__(data, initial={"title": sheet.title, "played_on": sheet.played_on})
        self.removals: list[tuple[Entry, str, bool]] = []
        self.ids = [entry.pk for entry in entries]
        self.seats = {entry.pk: entry.seat + 1 for entry in entries} | {0: min(len(entries) + 1, MAX_PLAYERS)}
        places = [(seat, str(seat)) for seat in SEATS]
        for entry in entries:
            self._add_player(
                entry.pk, gettext("Joueur %(n)s") % {"n": entry.seat + 1}, [*places, (0, gettext("Retirer"))]
            )
            self.initial = {**self.initial, f"name_{entry.pk}": entry.name}
        if entries and (len(entries) < MAX_PLAYERS or self.data.get("name_0")):
            self.ids.append(0)
            self._add_player(0, gettext("Ajouter un joueur"), places)

    def _add_player(self, pk: int, label: str, places: list[tuple[int, str]]) -> None:
        self.fields[f"name_{pk}"] = _name_field(label)
        self.fields[f"seat_{pk}"] = forms.TypedChoiceField(
            label=gettext("Ordre"), choices=places, coerce=int, initial=self.seats[pk]
        )

    def player_rows(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        return [(self[f"name_{pk}"], self[f"seat_{pk}"]) for pk in self.ids]

    def clean_played_on(self) -> date:
        played_on: date = self.cleaned_data["played_on"]
        if not 2000 <= played_on.year <= 2200:
            raise forms.ValidationError(gettext("Vérifiez l’année."))
        return played_on

    def clean(self) -> None:
        """A filled column goes only once its box is ticked, for the points that it holds. Scripts are not asked."""
        leaving = [entry for entry in self.entries if self.cleaned_data.get(f"seat_{entry.pk}") == 0 and entry.lines]
        if STATE_FIELD in self.data:
            boxes = ((entry, f"remove-{entry.pk}-{entry.revision}") for entry in leaving)
            self.removals = [(entry, name, name in self.data) for entry, name in boxes]
        if not all(is_ticked for _entry, _name, is_ticked in self.removals):
            raise forms.ValidationError(
                gettext("Retirer un joueur efface sa colonne pour de bon. Confirmez ci-dessous.")
            )

    def players(self) -> list[tuple[int | None, str]] | None:
        """Whoever moves onto a taken seat gets it, and the others shift."""
        if not self.ids:
            return None
        data = self.cleaned_data
        staying = [pk for pk in self.ids if data[f"seat_{pk}"] and (pk or data["name_0"])]
        staying.sort(key=lambda pk: (data[f"seat_{pk}"], -self.seats[pk]))
        return [(pk or None, data[f"name_{pk}"]) for pk in staying]
