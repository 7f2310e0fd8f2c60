"""The result of an event's table: its players and its game are known, so the form asks only how they finished."""

from typing import Any, NamedTuple

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from cards.toolkit.forms import OneField, offer
from cards.toolkit.refusals import Conflict
from games.clubs.forms.results import ScoreField, doubt_about
from games.clubs.models import Player
from games.clubs.rules.results import Finish, Report, simplest_reports
from games.clubs.selectors.events import TableState
from games.clubs.services.events import results
from games.clubs.services.plays import Outcome
from games.clubs.wording import number


class Row(NamedTuple):
    player: Player
    present: forms.BoundField
    won: forms.BoundField
    score: forms.BoundField
    rank: forms.BoundField


class TableResultForm(forms.Form):
    """Only whoever `decides` may untick a player, who then forfeits."""

    title = OneField(label=_("À quoi avez-vous joué ?"))
    seen = forms.CharField(widget=forms.HiddenInput, required=False, max_length=200)

    def __init__(self, data: Any, state: TableState, *, decides: bool) -> None:
        play = state.play
        super().__init__(data, initial={"seen": results.version_of(state), "title": play and play.title_id})
        self.state, self.is_questioned = state, False
        if state.table.night.title:
            del self.fields["title"]
        else:
            offer(self, "title", state.event.club.titles.all(), "—")
        for player in state.players:
            self._add_fields(player, may_untick=decides and not state.event.is_night)
        seats = list(play.participations.all()) if play else []
        ends = [Finish(seat.place, seat.won, seat.score) for seat in seats]
        told = simplest_reports(ends, lowest_wins=bool(play and play.title.lowest_wins), crown_best=True)
        for seat, report in zip(seats, told, strict=True):
            values = report._asdict() | {"score": None if report.score is None else number(report.score, 6)}
            self.initial = {**self.initial, **{f"{part}-{seat.player_id}": value for part, value in values.items()}}

    @property
    def rows(self) -> list[Row]:
        parts = ("in", "won", "score", "rank")
        return [Row(player, *(self[f"{part}-{player.pk}"] for part in parts)) for player in self.state.players]

    @property
    def shows_ranks(self) -> bool:
        return any(row.rank.value() for row in self.rows)

    @property
    def is_blank(self) -> bool:
        """Two or more play, and nothing says how they finished."""
        reports = self._reports()
        return len(reports) > 1 and all(report == Report() for report in reports.values())

    def clean(self) -> None:
        changes_forfeits = not self.state.play and set(self.forfeits()) != set(self.state.forfeits)
        if not self.errors and self.is_blank and not changes_forfeits:
            raise forms.ValidationError(gettext("Touchez l’étoile de la personne qui a gagné, ou notez les scores."))

    def forfeits(self) -> list[Player]:
        return [player for player in self.state.players if player not in self._reports()]

    def outcome(self) -> Outcome | None:
        """None if fewer than two played. Refuses a contradiction until `insist` is sent."""
        if len(reports := self._reports()) < 2 and (self.forfeits() or not reports):
            return None
        outcome = results.outcome_at(self.state.table, reports, self.cleaned_data.get("title"))
        names, ends = [player.name for player in reports], [seat.finish for seat in outcome.seats]
        doubt = doubt_about(names, list(reports.values()), ends, outcome.title.lowest_wins)
        if doubt and "insist" not in self.data:
            self.is_questioned = True
            raise Conflict(doubt, code="contradiction")
        return outcome

    def _reports(self) -> dict[Player, Report]:
        value = self.cleaned_data.get
        return {
            player: Report(bool(value(f"won-{player.pk}")), value(f"score-{player.pk}"), value(f"rank-{player.pk}"))
            for player in self.state.players
            if value(f"in-{player.pk}")
        }

    def _add_fields(self, player: Player, *, may_untick: bool) -> None:
        def box(label: str, mode: str) -> forms.TextInput:
            named = {"aria-label": f"{label}, {player}", "placeholder": label}
            return forms.TextInput({**named, "autocomplete": "off", "inputmode": mode})

        winner = forms.CheckboxInput({"aria-label": gettext("Victoire : %(name)s") % {"name": player}})
        most = len(self.state.players)
        fields = {
            "in": forms.BooleanField(required=False, initial=player in self.state.playing, disabled=not may_untick),
            "won": forms.BooleanField(required=False, widget=winner),
            "score": ScoreField(required=False, widget=box(gettext("Score"), "decimal")),
            "rank": forms.IntegerField(
                min_value=1, max_value=most, required=False, widget=box(gettext("Rang"), "numeric")
            ),
        }
        self.fields |= {f"{part}-{player.pk}": field for part, field in fields.items()}
