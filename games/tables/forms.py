from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from cards.toolkit.edits import EditForm
from cards.toolkit.text import clean_line, is_blank
from games.accounts.models import Guest
from games.models import LONGEST_NAME, Colour, Figure, Game, Pace

HOUR = 3600
MOST_TABLES_AT_ONCE = 10


def number_choice(label: Any, choices: Sequence[tuple[int, Any]], hint: Any = "") -> forms.TypedChoiceField:
    return forms.TypedChoiceField(
        label=label, choices=choices, help_text=hint, coerce=int, required=False, empty_value=None
    )


class OptionsForm(forms.Form):
    """A table's settings. Every field may be left out; a game adds its own and extends `options`.

    A field whose name starts with `live_` or `async_` is shown at that pace only.
    """

    DEFAULTS: ClassVar[dict[str, Any]] = {"live_seconds": 90, "async_seconds": 48 * HOUR}

    main_template: ClassVar[str] = ""  # draws `main_fields` in plain sight; the others are folded away
    main_fields: ClassVar[Sequence[str]] = ()
    current: ClassVar[Mapping[str, Any]] = {}  # a lobby's options: what they use stays on offer, whoever hosts it

    live_seconds = number_choice(
        _("Temps pour chaque décision"),
        [
            (30, _("30 secondes")),
            (90, _("1 minute 30")),
            (180, _("3 minutes")),
            (600, _("10 minutes")),
            (0, _("Sans limite")),
        ],
    )
    async_seconds = number_choice(
        _("Temps pour chaque décision"),
        [
            (12 * HOUR, _("12 heures")),
            (24 * HOUR, _("1 jour")),
            (48 * HOUR, _("2 jours")),
            (168 * HOUR, _("1 semaine")),
        ],
    )
    async_quiet = forms.BooleanField(
        label=_("Nuits calmes"), help_text=_("Ni fin de délai ni avis entre 21 h et 8 h."), required=False
    )

    def __init__(self, data: Mapping[str, Any] | None = None, *, request: HttpRequest | None = None) -> None:
        super().__init__(data, initial=self.DEFAULTS)
        self.request = request

    def chosen(self, name: str) -> Any:
        value = self.cleaned_data.get(name)
        return self.DEFAULTS.get(name) if value is None else value

    def options(self, pace: str) -> dict[str, Any]:
        nights = {"quiet_nights": True} if pace == Pace.ASYNC and self.chosen("async_quiet") else {}
        return {"decision_seconds": self.chosen(f"{pace}_seconds"), **nights}

    def answers(self, options: Mapping[str, Any], pace: str) -> dict[str, Any]:
        """The reverse of `options`: the fields' values that give these back."""
        return {f"{pace}_seconds": options["decision_seconds"], "async_quiet": "quiet_nights" in options}

    def remember(self, guest: Guest) -> None:
        """Called once the table is open, to keep what its host asked to find again."""

    @classmethod
    def default_options(cls, pace: str, **data: Any) -> dict[str, Any]:
        form = cls(data)
        form.full_clean()
        return form.options(pace)


def lobby_options_form(
    base: type[OptionsForm], game: Game, data: Mapping[str, Any] | None, *, request: HttpRequest
) -> OptionsForm:
    """A game's options form with the pace, as an edit of what this table has."""
    members = {"pace": forms.ChoiceField(label=_("Rythme"), choices=Pace.choices), "current": game.options}
    form: OptionsForm = type(base.__name__, (EditForm, base), members)(data, request=request)
    form.initial = {**form.initial, **form.answers(game.options, game.pace), "pace": game.pace}
    return form


class HolidayForm(forms.Form):
    back_on = forms.DateField()


class SeatForm(forms.Form):
    name = forms.CharField(
        label=_("Votre prénom ou surnom"),
        max_length=LONGEST_NAME,
        widget=forms.TextInput({"autocomplete": "nickname", "autocapitalize": "words", "enterkeyhint": "go"}),
    )
    colour = forms.ChoiceField(choices=Colour.choices, required=False)
    figure = forms.ChoiceField(choices=Figure.choices, required=False)

    def clean_name(self) -> str:
        name = clean_line(self.cleaned_data["name"])
        if is_blank(name):
            raise forms.ValidationError(_("Indiquez un nom."))
        return name


class JoinForm(SeatForm):
    held = forms.IntegerField(required=False, widget=forms.HiddenInput)


class NewTableForm(SeatForm):
    pace = forms.ChoiceField(choices=Pace.choices, initial=Pace.LIVE)
    only_hosts = forms.BooleanField(label=_("J’anime sans jouer"), required=False)
    tables = forms.IntegerField(
        label=_("Nombre de tables"),
        help_text=_("Pour une classe : vous les suivrez toutes sur une même page."),
        min_value=1,
        max_value=MOST_TABLES_AT_ONCE,
        initial=1,
        required=False,
    )
