from collections.abc import Mapping
from typing import Any

from django import forms
from django.db.models import Exists, OuterRef, Q
from django.utils.translation import gettext_lazy as _

from cards.decks.languages import Language, readers_version
from cards.models import Board, Card, Deck, Kind, Level
from games.models import Pace
from games.tables.forms import OptionsForm, number_choice
from games.tables.ports import private_content

HOURGLASSES = [
    (60, _("1 minute")),
    (120, _("2 minutes")),
    (180, _("3 minutes")),
    (300, _("5 minutes")),
    (600, _("10 minutes")),
    (1800, _("30 minutes")),
]
DURATIONS = [(0, _("Jusqu’au Bar")), *((m, f"{m} min") for m in (15, 20, 30, 40, 45, 60, 90))]
LEVELS = [
    (Level.EASY.value, _("Cartes faciles seulement")),
    (Level.MEDIUM.value, _("Cartes faciles et moyennes")),
    (Level.HARD.value, _("Toutes les cartes")),
]
DECK_LABELS = {Kind.IMAGE: _("Paquets IMAGE"), Kind.DEFI: _("Paquets DÉFI"), Kind.SURPRISE: _("Paquets SURPRISE")}


class DemotsOptionsForm(OptionsForm):
    DEFAULTS = OptionsForm.DEFAULTS | {
        "live_hourglass": 180,
        "async_hourglass": 0,
        "live_minutes": 0,
        "level": 3,
        "language": "fr",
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
    level = number_choice(_("Niveau"), LEVELS)
    language = forms.TypedChoiceField(
        label=_("Langue des cartes"), choices=Language.choices, required=False, empty_value=None
    )
    anonymous = forms.BooleanField(
        label=_("Vote anonyme"), help_text=_("Les auteurs ne sont dévoilés qu’avec le résultat."), required=False
    )
    field_order = ["live_hourglass", "async_hourglass", "live_minutes", "level", "language"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        """Decks and boards are asked about only when there is a choice."""
        super().__init__(*args, **kwargs)
        if readers_version(Language.BOTH) == "en":
            self.initial = {**self.initial, "language": Language.BOTH.value}
        in_use = [pk for chosen in self.current.get("decks", {}).values() for pk in chosen]
        allowed = Q(listed=True) | Q(pk__in=[*private_content(self.request, "decks"), *in_use])
        decks = list(Deck.objects.filter(allowed, Exists(Card.objects.filter(deck=OuterRef("pk"), is_active=True))))
        for kind, label in DECK_LABELS.items():
            offered = [deck for deck in decks if deck.kind == kind]
            if [deck.is_default for deck in offered] not in ([], [True]):
                self.fields[f"{kind}_decks"] = forms.TypedMultipleChoiceField(
                    label=label,
                    choices=[(deck.pk, deck.name) for deck in offered],
                    initial=[deck.pk for deck in offered if deck.is_default],
                    coerce=int,
                    required=False,
                    widget=forms.CheckboxSelectMultiple,
                )
        if len(boards := list(Board.objects.values_list("pk", "name"))) > 1:
            self.fields["board"] = number_choice(_("Plateau"), boards)

    def options(self, pace: str) -> dict[str, Any]:
        return super().options(pace) | {
            "hourglass": self.chosen(f"{pace}_hourglass"),
            "minutes": self.chosen("live_minutes") if pace == Pace.LIVE else 0,
            "anonymous": bool(self.chosen("anonymous")),
            "level": self.chosen("level"),
            "language": self.chosen("language"),
            "decks": {kind: self.chosen(f"{kind}_decks") or [] for kind in Kind.values},
            "board": self.chosen("board"),
        }

    def answers(self, options: Mapping[str, Any], pace: str) -> dict[str, Any]:
        decks = {f"{kind}_decks": chosen for kind, chosen in options["decks"].items() if chosen}
        return (
            super().answers(options, pace)
            | decks
            | {
                f"{pace}_hourglass": options["hourglass"],
                "live_minutes": options["minutes"],
                "language": options.get("language", "fr"),
                **{name: options[name] for name in ("anonymous", "level", "board")},
            }
        )

    @classmethod
    def default_options(cls, pace: str, **data: Any) -> dict[str, Any]:
        """A practice game has no form: it is in the language of its one player."""
        return super().default_options(pace, **{"language": readers_version(Language.BOTH), **data})
