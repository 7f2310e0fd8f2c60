from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from django import forms
from django.db.models import Exists, OuterRef, Q
from django.utils.translation import gettext_lazy as _

from cards.decks.languages import Language, readers_version
from cards.models import Card, Deck, Kind, Level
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
LEVELS = [
    (Level.EASY.value, _("Cartes faciles seulement")),
    (Level.MEDIUM.value, _("Cartes faciles et moyennes")),
    (Level.HARD.value, _("Toutes les cartes")),
]
DECK_LABELS = {Kind.IMAGE: _("Paquets IMAGE"), Kind.DEFI: _("Paquets DÉFI"), Kind.SURPRISE: _("Paquets SURPRISE")}


class WritingOptionsForm(OptionsForm):
    """Which cards a table is dealt."""

    DEFAULTS = OptionsForm.DEFAULTS | {"level": 3, "language": "fr"}
    deck_kinds: ClassVar[Sequence[Kind]] = tuple(Kind)

    level = number_choice(_("Niveau"), LEVELS)
    language = forms.TypedChoiceField(
        label=_("Langue des cartes"), choices=Language.choices, required=False, empty_value=None
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        """Decks are asked about only when there is a choice."""
        super().__init__(*args, **kwargs)
        if readers_version(Language.BOTH) == "en":
            self.initial = {**self.initial, "language": Language.BOTH.value}
        in_use = [pk for chosen in self.current.get("decks", {}).values() for pk in chosen]
        allowed = Q(listed=True) | Q(pk__in=[*private_content(self.request, "decks"), *in_use])
        decks = list(Deck.objects.filter(allowed, Exists(Card.objects.filter(deck=OuterRef("pk"), is_active=True))))
        for kind in self.deck_kinds:
            offered = [deck for deck in decks if deck.kind == kind]
            if [deck.is_default for deck in offered] not in ([], [True]):
                self.fields[f"{kind}_decks"] = forms.TypedMultipleChoiceField(
                    label=DECK_LABELS[kind],
                    choices=[(deck.pk, deck.name) for deck in offered],
                    initial=[deck.pk for deck in offered if deck.is_default],
                    coerce=int,
                    required=False,
                    widget=forms.CheckboxSelectMultiple,
                )

    def options(self, pace: str) -> dict[str, Any]:
        return super().options(pace) | {
            "level": self.chosen("level"),
            "language": self.chosen("language"),
            "decks": {kind.value: self.chosen(f"{kind}_decks") or [] for kind in self.deck_kinds},
        }

    def answers(self, options: Mapping[str, Any], pace: str) -> dict[str, Any]:
        decks = {f"{kind}_decks": chosen for kind, chosen in options["decks"].items() if chosen}
        cards = {"level": options["level"], "language": options.get("language", "fr")}
        return super().answers(options, pace) | decks | cards

    @classmethod
    def default_options(cls, pace: str, **data: Any) -> dict[str, Any]:
        """A practice game has no form: it is in the language of its one player."""
        return super().default_options(pace, **{"language": readers_version(Language.BOTH), **data})
