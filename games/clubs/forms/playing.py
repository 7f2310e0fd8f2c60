"""Picking who plays: at an online table, on a score sheet, on a club night."""

from collections.abc import Collection
from typing import Any

from django import forms
from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from cards.toolkit.edits import EditForm
from cards.toolkit.forms import OneField, SeveralField, offer
from games.clubs.forms.clubs import NamesField
from games.clubs.models import Club, Player
from games.clubs.rules.names import name_key
from games.clubs.services.naming import by_spelling
from games.clubs.services.roster import players_named, require_distinct
from games.models import Pace
from scoring.models import Sheet


class PlayersForm(forms.Form):
    players = SeveralField(label=_("Qui joue ?"), required=False)
    newcomers = NamesField(
        label=_("Quelqu’un de nouveau ?"),
        help_text=_("Séparez les noms par des virgules : ils rejoignent la liste du club."),
        max_length=1000,
        required=False,
    )

    def __init__(self, data: Any, club: Club, ticked: Collection[int] = (), **initial: Any) -> None:
        super().__init__(data, initial={"players": list(ticked), **initial})
        self.club = club
        offer(self, "players", club.players.filter(Q(is_active=True) | Q(pk__in=list(ticked))))

    @transaction.atomic
    def chosen(self) -> list[Player]:
        """Adds the newcomers to the roster."""
        players = [*self.cleaned_data["players"], *players_named(club=self.club, names=self.cleaned_data["newcomers"])]
        require_distinct(players)
        return players


class TableForm(PlayersForm):
    pace = forms.ChoiceField(choices=Pace.choices, initial=Pace.LIVE)


class NightForm(PlayersForm):
    title = OneField(label=_("À quoi joue-t-on ?"), required=False)
    table_size = forms.IntegerField(
        label=_("Joueurs par table"),
        help_text=_("Dé-mots et Reterra s’en approchent, dans leurs limites. Pour un autre jeu, c’est un maximum."),
        min_value=2,
        max_value=20,
        initial=4,
    )

    def __init__(self, data: Any, club: Club, ticked: Collection[int] = (), **initial: Any) -> None:
        super().__init__(data, club, ticked, **initial)
        self.fields["players"].label = gettext("Qui est là ?")
        titles = sorted(club.titles.all(), key=lambda title: not title.kind)
        offer(self, "title", titles, gettext("Chaque table choisit"))


class ColumnsForm(EditForm, forms.Form):
    """Who, on the roster, each column of a score sheet is."""

    def __init__(self, data: Any, club: Club, sheet: Sheet) -> None:
        super().__init__(data)
        roster = list(club.players.all())
        spellings = by_spelling(roster)
        linked = dict(club.players.filter(sheet_columns__entry__sheet=sheet).values_list("sheet_columns__entry", "pk"))
        for entry in sheet.entries.all():
            namesake = spellings.get(name_key(entry.name))
            initial = linked.get(entry.pk) if linked else namesake and namesake.pk
            self.fields[f"column-{entry.pk}"] = OneField(label=str(entry), required=False, initial=initial)
            offer(self, f"column-{entry.pk}", roster, gettext("Un invité, hors classement"))
