"""Planning an event, and changing who sits where."""

from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from cards.toolkit.edits import EditForm
from cards.toolkit.forms import LineField, OneField, ParagraphsField, offer
from games.clubs.forms.fields import DayField
from games.clubs.models import Club, Event, Player, Presence, System, Way
from games.clubs.rules.names import LONGEST_PLAYER_NAME, LONGEST_TITLE
from games.clubs.rules.tournaments.pairing import LARGEST_TABLE, SMALLEST_TABLE
from games.clubs.selectors.events import Progress, TableState, smallest_table
from games.clubs.services.events import planning, rounds, seating
from games.clubs.services.roster import players_named
from games.clubs.services.titles import RETERRA, title_named
from games.tables.kinds import KINDS

NEW_TABLE = "new"


class EventForm(forms.Form):
    """A night's. A tournament's adds how it is played."""

    name = LineField(label=_("Nom"), max_length=80, required=False)
    day = DayField(label=_("Date"), initial=timezone.localdate)
    time = forms.TimeField(label=_("Heure"), required=False, widget=forms.TimeInput({"type": "time"}, "%H:%M"))
    place = LineField(label=_("Lieu"), max_length=120, required=False)
    description = ParagraphsField(
        label=_("Quelques mots"), max_length=600, required=False, widget=forms.Textarea({"rows": 2})
    )
    is_published = forms.BooleanField(
        label=_("Publier l’annonce"),
        help_text=_("Tout le monde peut alors lire le nom, la date, le lieu et ces mots. Jamais les inscrits."),
        required=False,
    )

    def __init__(self, data: Any, club: Club, **options: Any) -> None:
        super().__init__(data, **options)
        self.club = club

    def chosen(self) -> dict[str, Any]:
        """The event's fields."""
        return {name: value for name, value in self.cleaned_data.items() if hasattr(Event, name)}


class TournamentForm(EventForm):
    title = OneField(label=_("À quoi joue-t-on ?"), required=False)
    other_title = LineField(label=_("Ou un autre jeu"), max_length=LONGEST_TITLE, required=False)
    table_size = forms.IntegerField(
        label=_("Joueurs par table"), min_value=SMALLEST_TABLE, max_value=LARGEST_TABLE, initial=4
    )
    round_count = forms.IntegerField(label=_("Nombre de tours"), min_value=1, max_value=planning.MOST_ROUNDS, initial=3)
    has_final = forms.BooleanField(label=_("Puis une finale, entre les meilleurs"), required=False)
    system = forms.ChoiceField(
        label=_("Rencontres"),
        help_text=_("À tous contre tous, le nombre de tours suit celui des joueurs."),
        choices=System.choices,
        initial=System.SWISS,
        widget=forms.RadioSelect,
    )
    way = forms.ChoiceField(
        label=_("Où joue-t-on ?"),
        help_text=_("Chaque table peut faire autrement."),
        choices=Way.choices,
        initial=Way.REAL,
        widget=forms.RadioSelect,
    )
    counts = forms.BooleanField(label=_("Ses parties comptent au classement du club"), required=False)

    def __init__(self, data: Any, club: Club, **options: Any) -> None:
        super().__init__(data, club, **options)
        offer(self, "title", sorted(club.titles.all(), key=lambda title: not title.kind), "—")

    def clean(self) -> None:
        super().clean()
        chosen = self.cleaned_data
        title = None if chosen.get("other_title") else chosen.get("title")
        kind, size = KINDS.get(title.kind) if title else None, chosen.get("table_size")
        if not title and not chosen.get("other_title"):
            self.add_error("title", gettext("Choisissez un jeu, ou écrivez son nom."))
        if (
            kind
            and size
            and {"title", "table_size"} & {*self.changed_data}
            and not kind.min_players <= size <= kind.max_players
        ):
            limits = {"game": title, "smallest": kind.min_players, "largest": kind.max_players}
            self.add_error("table_size", gettext("%(game)s se joue de %(smallest)d à %(largest)d joueurs.") % limits)
        way = chosen.get("way")
        if (way == Way.ONLINE and not kind) or (way == Way.SHEET and not (kind and kind.key == RETERRA)):
            self.add_error("way", gettext("Ce jeu ne se joue pas ainsi, ou pas à ce nombre de joueurs."))

    def chosen(self) -> dict[str, Any]:
        """Adds a new game to the club."""
        other = self.cleaned_data["other_title"]
        return super().chosen() | ({"title": title_named(club=self.club, name=other)} if other else {})


class EditEventForm(EditForm, EventForm):
    pass


class EditTournamentForm(EditForm, TournamentForm):
    pass


def form_to_edit(data: Any, event: Event, form_class: type[EventForm]) -> EventForm:
    stored = {name: event.serializable_value(name) for name in form_class.base_fields if hasattr(Event, name)}
    return form_class(data, event.club, initial=stored)


class ClockForm(forms.Form):
    minutes = forms.IntegerField(label=_("Minutes"), min_value=0, max_value=rounds.LONGEST_CLOCK)


class ArrivalForm(forms.Form):
    player = OneField(label=_("Qui arrive ?"), required=False)
    newcomer = LineField(label=_("Ou quelqu’un de nouveau"), max_length=LONGEST_PLAYER_NAME, required=False)
    table = forms.ChoiceField(label=_("À quelle table ?"), required=False)

    def __init__(self, data: Any, progress: Progress) -> None:
        super().__init__(data, prefix="arrival")
        self.club, self.tables = progress.event.club, {str(t.table.pk): t for t in seating.open_tables(progress)}
        expected, present = set(progress.players(Presence.SIGNED_UP, Presence.LEFT)), set(progress.present)
        absent = [p for p in self.club.players.all() if p not in present and (p.is_active or p in expected)]
        offer(self, "player", sorted(absent, key=lambda player: player not in expected), "—")
        choices = [(key, _described(state), len(state.playing)) for key, state in self.tables.items()]
        size = progress.current.round.table_size if progress.current else 0
        company = seating.without_a_table(progress)
        if progress.current and len(company) + 1 >= smallest_table(progress.current.round.title, size):
            label = gettext("Nouvelle table, avec %(names)s") % {"names": ", ".join(map(str, company[: size - 1]))}
            choices.append((NEW_TABLE, label, 0 if progress.current.missing else size))
        # Tables with a free chair come first, then waiting, then one more chair at a full table.
        choices.append(("", gettext("Aucune : attend une place"), size - 1))
        ordered = sorted(choices, key=lambda choice: choice[2] >= size)
        self.fields["table"].choices = [(key, label) for key, label, _seated in ordered]  # type: ignore[attr-defined]
        self.fields["table"].initial = ordered[0][0]
        if progress.event.is_fixtures:
            self.fields["table"].widget = forms.HiddenInput()

    def clean(self) -> None:
        if not self.errors and bool(self.cleaned_data["player"]) == bool(self.cleaned_data["newcomer"]):
            raise forms.ValidationError(gettext("Choisissez un nom dans la liste, ou écrivez-en un nouveau."))

    def chosen(self) -> Player:
        """Adds a newcomer to the roster."""
        player: Player | None = self.cleaned_data["player"]
        return player or players_named(club=self.club, names=[self.cleaned_data["newcomer"]])[0]


class DepartureForm(forms.Form):
    player = OneField(label=_("Qui s’en va ?"))

    def __init__(self, data: Any, progress: Progress) -> None:
        super().__init__(data, prefix="departure")
        offer(self, "player", progress.expected, "—")


class SwapForm(forms.Form):
    one = OneField(label=_("Ce joueur"))
    other = OneField(label=_("Prend la place de"))
    seen = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, data: Any, progress: Progress) -> None:
        super().__init__(data, prefix="swap", initial={"seen": " ".join(seating.places(progress))})
        seated = [p for state in progress.current.tables for p in state.players] if progress.current else []
        for name in ("one", "other"):
            offer(self, name, sorted({*progress.present, *seated}, key=lambda player: player.key), "—")


class MoveForm(forms.Form):
    player = OneField(label=_("Ce joueur"))
    table = forms.ChoiceField(label=_("Va à la table"))

    def __init__(self, data: Any, progress: Progress) -> None:
        super().__init__(data, prefix="move")
        self.tables = {str(state.table.pk): state for state in seating.open_tables(progress)}
        waiting = progress.waiting
        offer(self, "player", sorted(progress.present, key=lambda player: (player not in waiting, player.key)), "—")
        choices = [(key, _described(state)) for key, state in self.tables.items()]
        self.fields["table"].choices = choices  # type: ignore[attr-defined]


def _described(state: TableState) -> str:
    count = len(state.playing)
    label = ngettext("Table %(number)d (%(count)d joueur)", "Table %(number)d (%(count)d joueurs)", count)
    return label % {"number": state.table.number, "count": count}
