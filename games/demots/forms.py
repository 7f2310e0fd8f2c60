from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from cards.models import Board
from games.models import Pace
from games.tables.forms import number_choice
from games.writing.forms import HOURGLASSES, WritingOptionsForm

DURATIONS = [(0, _("Jusqu’au Bar")), *((m, f"{m} min") for m in (15, 20, 30, 40, 45, 60, 90))]


class DemotsOptionsForm(WritingOptionsForm):
    DEFAULTS = WritingOptionsForm.DEFAULTS | {
        "live_hourglass": 180,
        "async_hourglass": 0,
        "live_minutes": 0,
    }

    live_hourglass = number_choice(_("Sablier"), HOURGLASSES)
    async_hourglass = number_choice(
        _("Sablier de chacun"),
        [(0, _("Sans sablier")), *HOURGLASSES],
        _("La carte reste cachée jusqu’à ce qu’on le retourne."),
    )
    live_minutes = number_choice(
        _("Durée"), DURATIONS, _("Ce temps passé, la manche en cours ou la suivante est la dernière.")
    )
    anonymous = forms.BooleanField(
        label=_("Vote anonyme"), help_text=_("Les auteurs ne sont dévoilés qu’avec le résultat."), required=False
    )
    field_order = ["live_hourglass", "async_hourglass", "live_minutes", "level", "language"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        """Boards are asked about only when there is a choice."""
        super().__init__(*args, **kwargs)
        if len(boards := list(Board.objects.values_list("pk", "name"))) > 1:
            self.fields["board"] = number_choice(_("Plateau"), boards)

    def options(self, pace: str) -> dict[str, Any]:
        return super().options(pace) | {
            "hourglass": self.chosen(f"{pace}_hourglass"),
            "minutes": self.chosen("live_minutes") if pace == Pace.LIVE else 0,
            "anonymous": bool(self.chosen("anonymous")),
            "board": self.chosen("board"),
        }

    def answers(self, options: Mapping[str, Any], pace: str) -> dict[str, Any]:
        return super().answers(options, pace) | {
            f"{pace}_hourglass": options["hourglass"],
            "live_minutes": options["minutes"],
            **{name: options[name] for name in ("anonymous", "board")},
        }
