"""Correcting a result, perhaps while someone else does too."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from cards.toolkit.edits import STATE_FIELD, Clash, EditForm
from games.clubs.forms.results import ResultForm
from games.clubs.models import Play
from games.clubs.rules.scores import read_score
from games.clubs.wording import number

FLAGS = ("cooperative", "no_winner", "lowest_wins")


class CorrectionForm(EditForm, ResultForm):
    """Scores merge one by one. Stars, ranks and seats only make sense together, so they clash as a whole."""

    def __init__(self, data: Any, play: Play) -> None:
        super().__init__(data, play.club, play=play)
        self.revision = play.revision

    @property
    def seen(self) -> int:
        """The revision that the cleaned values build on."""
        return self.revision if STATE_FIELD in self.data else int(self.cleaned_data["seen"])

    def shown(self, name: str, value: Any) -> object:
        is_score = name.startswith("score-") and (score := read_score(value)) is not None
        return number(score, 6) if is_score else super().shown(name, value)

    def _is_tracked(self, name: str) -> bool:
        return name not in {"key", "seen"} and super()._is_tracked(name)

    @cached_property
    def _comparison(self) -> tuple[list[str], dict[str, Clash]]:
        untouched, clashes = super()._comparison
        if not self._started_from:
            return untouched, clashes
        seats = [name for name in self.fields if "-" in name or name in FLAGS]
        differing = {name for name in seats if self._typed(name) != self._stored(name)}
        # Rows that the other correction added were not on this user's page.
        untouched = [*untouched, *(differing - self._started_from.keys() - self.data.keys())]
        mine, theirs = differing - {*untouched}, differing & {*untouched, *clashes}
        if not mine or not theirs or all(name.startswith("score-") for name in differing):
            return untouched, clashes
        typed, stored = self._in_words(lambda field: field.data), self._in_words(lambda field: field.initial)
        whole = Clash("seats", _("Les joueurs et leurs places"), typed, stored, stored)
        untouched = [name for name in untouched if name not in seats] + seats * (whole.choice(self.data) == "theirs")
        return untouched, {name: clash for name, clash in clashes.items() if name not in seats} | {FLAGS[0]: whole}

    def _in_words(self, read: Callable[[forms.BoundField], Any]) -> str:
        lines = []
        for row in (*self.rows, *self.free_rows):
            name = row.player.name if row.player else read(row["name"])
            if read(row["in"]) or read(row["won"]) or (name and not row.player):
                rank, team = read(row["rank"]), read(row["team"])
                parts = [name or _("Invité"), read(row["won"]) and "★", read(row["score"])]
                parts += [rank and f"· {_('Rang')} {rank}", team and f"· {_('Équipe n°')} {team}"]
                lines.append(" ".join(str(part) for part in parts if part))
        return "\n".join([*lines, *(str(self[name].label) for name in FLAGS if read(self[name]))])
