"""The form for a game played at a real table, which also corrects any result."""

import re
import secrets
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django import forms
from django.db.models import Max, Q
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from cards.toolkit.forms import LineField, OneField, offer
from cards.toolkit.refusals import Conflict
from games.clubs.forms.fields import DayField
from games.clubs.models import Club, Participation, Play, Player, Title
from games.clubs.rules.names import LONGEST_PLAYER_NAME, LONGEST_TITLE
from games.clubs.rules.results import MOST_PLAYERS, Finish, Report, contradiction, finishes, simplest_reports
from games.clubs.rules.scores import read_score
from games.clubs.services.plays import Outcome, Seated
from games.clubs.services.roster import players_named
from games.clubs.services.titles import remember_lowest_wins, title_named
from games.clubs.wording import number

LISTED_PLAYERS, LISTED_TITLES, FREE_ROWS = 40, 6, 4
RECENT = timedelta(days=365)


class ScoreField(forms.CharField):
    def to_python(self, value: Any) -> Any:
        typed = super().to_python(value)
        score = read_score(typed) if typed else None
        if typed and score is None:
            raise forms.ValidationError(gettext("Écrivez un nombre, ou une somme comme 87+77."))
        return score


@dataclass
class SeatRow:
    """A player of the roster, or a free row: a name to type, or none for an anonymous guest."""

    form: "ResultForm"
    token: str
    player: Player | None = None
    former: Participation | None = None

    def __getitem__(self, part: str) -> forms.BoundField:
        return self.form[f"{part}-{self.token}"]

    def value(self, part: str) -> Any:
        return self.form.cleaned_data.get(f"{part}-{self.token}")

    @property
    def faults(self) -> list[str]:
        return [
            str(error)
            for part in ("name", "score", "rank", "team")
            for error in self.form.errors.get(f"{part}-{self.token}", [])
        ]

    @property
    def played(self) -> bool:
        """Whoever is given a win or a name has played. A player's hidden figures alone do not seat them."""
        return any(self.value(part) for part in ("in", "won", "name"))


class ResultForm(forms.Form):
    title = OneField(
        label=_("À quoi avez-vous joué ?"), required=False, widget=forms.RadioSelect({"class": "name-chips"})
    )
    other_title = LineField(
        label=_("Ou un autre jeu"),
        max_length=LONGEST_TITLE,
        required=False,
        widget=forms.TextInput({"list": "titles", "autocomplete": "off", "placeholder": _("Ou un autre jeu")}),
    )
    day = DayField(label=_("Date"), initial=timezone.localdate)
    time = forms.TimeField(label=_("Heure de début"), required=False, widget=forms.TimeInput({"type": "time"}, "%H:%M"))
    cooperative = forms.BooleanField(
        label=_("Partie coopérative"), help_text=_("Un seul gagnant coché fait gagner toute la table."), required=False
    )
    no_winner = forms.BooleanField(label=_("Personne n’a gagné"), required=False)
    lowest_wins = forms.BooleanField(
        label=_("Le plus petit score gagne"), help_text=_("Le club s’en souviendra pour ce jeu."), required=False
    )
    # Makes a form that is sent twice count once.
    key = forms.RegexField("^[0-9a-f]{32}$", widget=forms.HiddenInput, initial=lambda: secrets.token_hex(16))

    def __init__(
        self, data: Any, club: Club, *, play: Play | None = None, ticked: Collection[int] = (), title: int | None = None
    ) -> None:
        super().__init__(data, initial={"title": play.title_id if play else title})
        self.club, self.play = club, play
        self.described: object = None
        self.is_questioned = False
        former = list(play.participations.order_by("seat")) if play else []
        seats = {seat.player_id: seat for seat in former}
        guests = [seat for seat in former if not seat.player_id]
        self.known_titles = list(club.titles.all())
        offer(self, "title", self._listed_titles())
        self.roster = list(club.players.all())
        listed = self._listed_players({*ticked, *filter(None, seats)})
        self.rows = [SeatRow(self, str(player.pk), player, seats.get(player.pk)) for player in listed]
        self.rows += [SeatRow(self, f"s{seat.seat}", None, seat) for seat in guests]
        # Guests whom another correction has moved or taken away meanwhile.
        sent = {name[3:] for name in self.data if re.fullmatch("in-s[0-9]{1,2}", name)}
        self.rows += [SeatRow(self, token) for token in sorted(sent - {row.token for row in self.rows})]
        self.free_rows = [SeatRow(self, f"n{index}") for index in range(FREE_ROWS)]
        for row in (*self.rows, *self.free_rows):
            self._add_fields(row, ticked)
        if play:
            self._describe(play, former)

    @property
    def shows_more(self) -> bool:
        """Whether anything in the folded part of the form needs to be seen."""
        usual = ("title", "other_title", "day", "key", "in", "won", "score", "name")
        folded = (self[name] for name in self.fields if name.split("-")[0] not in usual)
        return bool(self.play) or "day" in self.errors or any(field.value() for field in folded)

    @property
    def shows_free_rows(self) -> bool:
        return not self.rows or any(row[part].value() for row in self.free_rows for part in ("in", "won", "name"))

    def clean_day(self) -> Any:
        day = self.cleaned_data["day"]
        if day > timezone.localdate() + timedelta(1) and not (self.play and day == self.play.day):
            raise forms.ValidationError(gettext("Cette date est dans le futur."))
        return day

    def clean(self) -> None:
        chosen, rows = self.cleaned_data, self._seated()
        if not chosen.get("title") and not chosen.get("other_title"):
            self.add_error("title", gettext("Choisissez un jeu, ou écrivez son nom."))
        if not 1 <= len(rows) <= MOST_PLAYERS:
            raise forms.ValidationError(gettext("Cochez les personnes qui ont joué."))
        says_who = any(row.value("won") or row.value("rank") or row.value("score") is not None for row in rows)
        if not says_who and not self.errors and not chosen["cooperative"] and not chosen["no_winner"] and len(rows) > 1:
            raise forms.ValidationError(gettext("Touchez l’étoile de la personne qui a gagné, ou notez les scores."))

    def outcome(self) -> Outcome:
        """Adds the new game and the new players to the club. Refuses a contradiction until `insist` is sent."""
        chosen, rows = self.cleaned_data, self._seated()
        title = title_named(club=self.club, name=chosen["other_title"]) if chosen["other_title"] else chosen["title"]
        if chosen["lowest_wins"]:
            remember_lowest_wins(title)
        named = iter(players_named(club=self.club, names=[row.value("name") for row in rows if row.value("name")]))
        players = [next(named) if row.value("name") else row.player for row in rows]
        ends = self._finishes(rows, players, lowest_wins=chosen["lowest_wins"] or title.lowest_wins)
        details = [row.former.details if row.former else None for row in rows]
        seats = [Seated(*seat) for seat in zip(players, ends, details, strict=True)]
        time = self.play.time if self.play and self._keeps_time(self.play) else chosen["time"]
        return Outcome(title, chosen["day"], seats, time, chosen["cooperative"])

    def _finishes(self, rows: list[SeatRow], players: list[Player | None], *, lowest_wins: bool) -> list[Finish]:
        cooperative, no_winner = self.cleaned_data["cooperative"], self.cleaned_data["no_winner"]
        reports = [Report(row.value("won"), row.value("score"), row.value("rank"), row.value("team")) for row in rows]
        told = {row.token: report for row, report in zip(rows, reports, strict=True)}
        if (told, cooperative, no_winner, lowest_wins) == self.described:
            return [_finish_of(row.former) for row in rows if row.former]
        if cooperative or no_winner:
            won = not no_winner and any(report.won for report in reports)
            reports = [report._replace(won=won) for report in reports]
        has_best = len(rows) > 1 and not cooperative and not no_winner
        ends = finishes(reports, lowest_wins=lowest_wins, crown_best=has_best)
        if not cooperative and "insist" not in self.data:
            names = [player.name if player else gettext("Invité") for player in players]
            if doubt := doubt_about(names, reports, ends, lowest_wins):
                self.is_questioned = True
                raise Conflict(doubt, code="contradiction")
        return ends

    def _keeps_time(self, play: Play) -> bool:
        """The form shows no seconds, which order the plays of one minute."""
        return bool(play.time and play.time.replace(second=0) == self.cleaned_data["time"])

    def _seated(self) -> list[SeatRow]:
        """Seats keep their order, and so a guest's row keeps its name from one correction to the next."""
        rows = [row for row in (*self.rows, *self.free_rows) if row.played]
        return sorted(rows, key=lambda row: row.former.seat if row.former else MOST_PLAYERS)

    def _listed_titles(self) -> list[Title]:
        recent = list(self.club.plays.filter(removed="").order_by("-day", "-pk").values_list("title", flat=True)[:200])
        order = {pk: rank for rank, pk in enumerate(dict.fromkeys(recent))}
        wanted = {str(self.initial["title"]), self.data.get("title")}
        ranked = sorted(self.known_titles, key=lambda title: order.get(title.pk, len(order)))
        return [t for rank, t in enumerate(ranked) if rank < LISTED_TITLES or t.kind or str(t.pk) in wanted]

    def _listed_players(self, seated: Collection[int]) -> list[Player]:
        """Those of the play come first. A long roster lists only the latest to have played; the others can be typed."""
        roster = self.roster
        usual = [player for player in roster if player.is_active]
        if len(usual) > LISTED_PLAYERS:
            recent = Q(participations__play__day__gte=timezone.localdate() - RECENT)
            last_seen = dict(
                self.club.players.filter(recent).values_list("pk").annotate(Max("participations__play__day"))
            )
            usual.sort(key=lambda player: str(last_seen.get(player.pk, "")), reverse=True)
        sent = {name.partition("-")[2] for name in self.data if name.startswith(("in-", "won-"))}
        kept = (
            {player.pk for player in usual[:LISTED_PLAYERS]} | {*seated} | {p.pk for p in roster if str(p.pk) in sent}
        )
        return sorted((player for player in roster if player.pk in kept), key=lambda player: player.pk not in seated)

    def _add_fields(self, row: SeatRow, ticked: Collection[int]) -> None:
        who = {"name": row.player.name if row.player else gettext("autre joueur")}

        def box(label: str, **attributes: str) -> forms.TextInput:
            return forms.TextInput(
                {"aria-label": f"{label}, {who['name']}", "placeholder": label, "autocomplete": "off", **attributes}
            )

        def small_number(label: str) -> forms.IntegerField:
            return forms.IntegerField(
                min_value=1, max_value=MOST_PLAYERS, required=False, widget=box(label, inputmode="numeric")
            )

        seated = bool(row.former or (row.player and row.player.pk in ticked))
        winner = forms.CheckboxInput({"aria-label": gettext("Victoire : %(name)s") % who})
        fields = {
            "in": forms.BooleanField(required=False, initial=seated),
            "won": forms.BooleanField(required=False, widget=winner),
            "score": ScoreField(
                label=f"{gettext('Score')}, {who['name']}",
                required=False,
                widget=box(gettext("Score"), inputmode="decimal"),
            ),
            "rank": small_number(gettext("Rang")),
            "team": small_number(gettext("Équipe n°")),
        }
        if not row.player:
            fields["in"].widget.attrs["aria-label"] = gettext("Un autre joueur a joué")
            fields["name"] = LineField(
                max_length=LONGEST_PLAYER_NAME, required=False, widget=box(gettext("Nom"), list="roster")
            )
        self.fields |= {f"{part}-{row.token}": field for part, field in fields.items()}

    def _describe(self, play: Play, seats: Sequence[Participation]) -> None:
        """A star or a rank overrides the scores, so neither is filled in where the scores say the same."""
        self.fields["seen"] = forms.IntegerField(widget=forms.HiddenInput, initial=play.revision)
        no_winner = len(seats) > 1 and not play.cooperative and not any(seat.won for seat in seats)
        self.initial = {
            **self.initial,
            "day": play.day,
            "time": play.time,
            "cooperative": play.cooperative,
            "no_winner": no_winner,
        }
        rows = [(row, _finish_of(row.former)) for row in self.rows if row.former]
        has_best, lowest_wins = len(seats) > 1 and not play.cooperative and not no_winner, play.title.lowest_wins
        reports = simplest_reports([end for _row, end in rows], lowest_wins=lowest_wins, crown_best=has_best)
        told = {row.token: report for (row, _end), report in zip(rows, reports, strict=True)}
        self.described = told, play.cooperative, no_winner, lowest_wins
        for token, report in told.items():
            values = report._asdict() | {"score": None if report.score is None else number(report.score, 6)}
            self.initial |= {f"{part}-{token}": value for part, value in values.items()}


def _finish_of(seat: Participation) -> Finish:
    return Finish(seat.place, seat.won, seat.score, seat.team)


def doubt_about(names: Sequence[str], reports: Sequence[Report], ends: Sequence[Finish], lowest_wins: bool) -> str:
    if pair := contradiction(reports, lowest_wins=lowest_wins):
        doubt = gettext(
            "« %(one)s » a un meilleur score ou un meilleur rang que « %(other)s », mais ne finirait pas devant. "
            "Vérifiez les étoiles, les rangs et les scores."
        )
        return doubt % {"one": names[pair[0]], "other": names[pair[1]]}
    for name, report, end in zip(names, reports, ends, strict=True):
        if end.won and report.rank and report.rank > 1 and not any(each.won or each.rank == 1 for each in reports):
            doubt = gettext(
                "« %(name)s » gagnerait avec le rang %(rank)d. Touchez l’étoile de la personne qui a gagné."
            )
            return doubt % {"name": name, "rank": report.rank}
    return ""
