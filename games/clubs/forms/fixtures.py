"""Planning a season of fixtures."""

from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from cards.toolkit.edits import EditForm
from cards.toolkit.forms import OneField, offer
from games.clubs.forms.events import EventForm
from games.clubs.forms.fields import DayField
from games.clubs.models import Club
from games.clubs.rules.tournaments.pairing import LARGEST_TABLE, SMALLEST_TABLE
from games.clubs.services.events import planning
from games.tables.forms import HOUR
from games.tables.kinds import KINDS


class FixturesForm(EventForm):
    title = OneField(label=_("À quoi joue-t-on ?"))
    table_size = forms.IntegerField(
        label=_("Joueurs par table"), min_value=SMALLEST_TABLE, max_value=LARGEST_TABLE, initial=4
    )
    days_apart = forms.IntegerField(label=_("Jours entre deux journées"), min_value=3, max_value=62, initial=7)
    round_count = forms.IntegerField(
        label=_("Nombre de journées"),
        help_text=_("Laissez vide pour que chacun rencontre à peu près tous les autres une fois."),
        min_value=1,
        max_value=planning.MOST_ROUNDS,
        required=False,
    )
    decision_seconds = forms.TypedChoiceField(
        label=_("Temps pour chaque décision"),
        choices=[(12 * HOUR, _("12 heures")), (24 * HOUR, _("1 jour")), (48 * HOUR, _("2 jours"))],
        coerce=int,
        initial=24 * HOUR,
    )
    counts = forms.BooleanField(label=_("Ses parties comptent au classement du club"), required=False, initial=True)

    def __init__(self, data: Any, club: Club, **options: Any) -> None:
        super().__init__(data, club, **options)
        del self.fields["time"], self.fields["place"]
        self.fields["day"].label = gettext("Première journée")
        self.initial["round_count"] = self.initial.get("round_count") or None
        offer(self, "title", titles := list(club.titles.filter(kind__in=list(KINDS))))
        self.fields["title"].initial = titles[0].pk if titles else None

    def clean(self) -> None:
        super().clean()
        title, size = self.cleaned_data.get("title"), self.cleaned_data.get("table_size")
        if title and size and not (kind := KINDS[title.kind]).min_players <= size <= kind.max_players:
            limits = {"game": title, "smallest": kind.min_players, "largest": min(kind.max_players, LARGEST_TABLE)}
            self.add_error("table_size", gettext("%(game)s se joue de %(smallest)d à %(largest)d joueurs.") % limits)

    def chosen(self) -> dict[str, Any]:
        return super().chosen() | {"round_count": self.cleaned_data["round_count"] or 0}


class EditFixturesForm(EditForm, FixturesForm):
    pass


class MatchdayForm(forms.Form):
    number = forms.IntegerField(min_value=1, max_value=planning.MOST_ROUNDS)
    day = DayField()
