import re
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from cards.toolkit.edits import EditForm
from cards.toolkit.forms import LineField, SeveralField, offer
from games.clubs.forms.fields import DayField, PointsField
from games.clubs.models import Club, League, Season

MOST_PLACES = 100


class LeagueForm(EditForm, forms.Form):
    name = LineField(label=_("Nom de la ligue"), max_length=80)
    titles = SeveralField(
        label=_("Jeux qui comptent"), help_text=_("Ne cochez rien pour tous les jeux."), required=False
    )
    renews = forms.BooleanField(
        label=_("Ouvrir une saison chaque année"),
        help_text=_("Aux mêmes dates et avec les mêmes règles, dès son premier résultat."),
        required=False,
        initial=True,
    )

    def __init__(self, data: Any, club: Club, league: League | None) -> None:
        titles = [title.pk for title in league.titles.all()] if league else []
        super().__init__(
            data, initial={"name": league.name, "titles": titles, "renews": league.renews} if league else {}
        )
        offer(self, "titles", club.titles.all())


class PlacesField(PointsField):
    widget = forms.TextInput({"placeholder": "10 ; 6 ; 3 ; 1"})

    def prepare_value(self, value: Any) -> Any:
        if isinstance(value, list):
            return " ; ".join(PointsField.prepare_value(self, points) for points in value)
        return value

    def clean(self, value: Any) -> Any:
        # A dash separates, unless it is set against the next number alone, as in "3 1 -1".
        typed = re.sub(r"(?<=\d)(?: ?[-−–—] |[-−–—])", ";", " ".join((self.prepare_value(value) or "").split()))
        # In "10,6,3" commas separate; in "2,5 1,5" they are decimal.
        parts = re.split(r",?[\s;/]+" if re.search(r"[\s;/]", typed) else ",", typed)
        if len(parts) > MOST_PLACES:
            raise forms.ValidationError(_("Donnez des points à 100 places au plus."))
        return [PointsField.clean(self, part) for part in parts if part]


class SeasonForm(EditForm, forms.Form):
    name = LineField(label=_("Nom de la saison"), max_length=60)
    first_day = DayField(label=_("Premier jour"))
    last_day = DayField(label=_("Dernier jour"))
    per_play = PointsField(label=_("Par partie"), required=False)
    per_beaten = PointsField(label=_("Par adversaire battu"), required=False)
    per_tied = PointsField(label=_("Par ex æquo"), required=False)
    by_place = PlacesField(
        label=_("Selon la place"),
        help_text=_("Du premier au dernier, en plus des points ci-dessus. Les ex æquo partagent."),
        required=False,
    )
    best_of = forms.IntegerField(
        label=_("Nombre de meilleurs résultats retenus"),
        help_text=_("Laissez vide pour compter toutes les parties."),
        min_value=0,
        max_value=500,
        required=False,
    )
    minimum_plays = forms.IntegerField(
        label=_("Minimum de parties pour figurer au classement"), min_value=0, max_value=500, required=False
    )
    OPTIONAL = ("best_of", "minimum_plays")

    def __init__(self, data: Any, season: Season) -> None:
        initial = {name: getattr(season, name) for name in self.base_fields}
        super().__init__(data, initial=initial | {name: initial[name] or None for name in self.OPTIONAL})

    def fill(self, season: Season) -> Season:
        for name, value in self.cleaned_data.items():
            setattr(season, name, value or 0 if name in self.OPTIONAL else value)
        return season
