from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from cards.decks.constraint_wording import refusal_sentence
from cards.decks.constraints import SHAPES, InvalidConstraint, as_typed, clean_constraints
from cards.decks.faces import UNDESCRIBED, Face
from cards.decks.languages import Language, readers_version
from cards.decks.pages.card_form import constraint_fields
from cards.decks.picture_store import store_picture
from cards.models import Kind
from cards.toolkit.edits import EditForm
from cards.toolkit.forms import LineField, ParagraphsField
from games.tables.forms import HOUR, number_choice
from games.veillee.rules.state import MOST_ROUNDS
from games.writing.forms import HOURGLASSES, WritingOptionsForm
from games.writing.photo_field import PhotoField, decode_photo

LONGEST_PROMPT = 400
DAY = 24 * HOUR
WRITING_DAYS = [
    (DAY, _("1 jour")),
    (2 * DAY, _("2 jours")),
    (4 * DAY, _("4 jours")),
    (7 * DAY, _("1 semaine")),
    (14 * DAY, _("2 semaines")),
]
CARDS = [("both", _("IMAGE et DÉFI, tour à tour")), ("image", _("IMAGE seulement")), ("defi", _("DÉFI seulement"))]


class PromptField(ParagraphsField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(required=False, max_length=LONGEST_PROMPT, widget=forms.Textarea({"rows": 2}), **kwargs)


class VeilleeOptionsForm(WritingOptionsForm):
    DEFAULTS = WritingOptionsForm.DEFAULTS | {
        "rounds": 1,
        "live_hourglass": 300,
        "async_hourglass": 7 * DAY,
        "cards": "both",
    }
    deck_kinds = (Kind.IMAGE, Kind.DEFI)
    main_template = "veillee/_main_options.html"
    main_fields = ("prompt", "rounds")

    prompt = PromptField(
        label=_("Votre sujet (facultatif)"),
        help_text=_("Sinon, une carte est tirée. Vous pourrez aussi choisir une carte, une rue ou une photo."),
    )
    rounds = forms.IntegerField(
        label=_("Nombre de manches"),
        min_value=1,
        max_value=MOST_ROUNDS,
        required=False,
        widget=forms.Select(choices=[(count, count) for count in range(1, MOST_ROUNDS + 1)]),
    )
    live_hourglass = number_choice(
        _("Temps pour écrire"),
        [
            *sorted([*HOURGLASSES, (1200, _("20 minutes")), (3600, _("1 heure"))]),
            (0, _("Jusqu’à ce que l’hôte ramasse")),
        ],
    )
    async_hourglass = number_choice(_("Temps pour écrire"), WRITING_DAYS)
    no_vote = forms.BooleanField(
        label=_("Sans vote"), help_text=_("Les textes, signés, forment un mur. Personne ne gagne."), required=False
    )
    screening = forms.BooleanField(
        label=_("Je lis les textes avant les autres"),
        help_text=_("Si vous animez sans jouer : vous pourrez en masquer. Ceux qui écrivent en sont prévenus."),
        required=False,
    )
    cards = forms.TypedChoiceField(label=_("Cartes tirées"), choices=CARDS, required=False, empty_value=None)
    field_order = [
        *("live_hourglass", "async_hourglass", "live_seconds", "async_seconds"),
        *("no_vote", "screening", "cards", "level", "language"),
    ]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["live_seconds"].label = self.fields["async_seconds"].label = _("Temps pour voter")

    def options(self, pace: str) -> dict[str, Any]:
        return super().options(pace) | {
            "rounds": self.chosen("rounds"),
            "prompt": self.chosen("prompt") or "",
            "prompt_language": readers_version(self.chosen("language")),
            "hourglass": self.chosen(f"{pace}_hourglass"),
            "vote": not self.chosen("no_vote"),
            "screening": bool(self.chosen("screening")),
            "cards": self.chosen("cards"),
        }

    def answers(self, options: Mapping[str, Any], pace: str) -> dict[str, Any]:
        return super().answers(options, pace) | {
            f"{pace}_hourglass": options["hourglass"],
            "no_vote": not options["vote"],
            **{name: options[name] for name in ("rounds", "prompt", "screening", "cards")},
        }


class OwnSubjectForm(EditForm, forms.Form):
    """Once valid, `face` holds the subject."""

    prompt = PromptField(label=_("Votre consigne"))
    photo = PhotoField()
    description = LineField(
        label=_("Ce que montre la photo"),
        help_text=_("Pour qui ne la voit pas."),
        max_length=LONGEST_PROMPT,
        required=False,
    )

    def __init__(self, *args: Any, language: str = Language.FRENCH, current: Face | None = None) -> None:
        """`current` is the host's own subject that this one replaces. Its photo stays unless another is sent."""
        super().__init__(*args)
        self.language, self.current = language, current
        self.fields["photo"].label = _("Une photo (facultatif)")
        self.fields |= constraint_fields()
        if current:
            typed = {name: as_typed(value) for name, value in current.constraints.items()}
            description = "" if current.description == UNDESCRIBED else current.description
            self.initial = {"prompt": current.text, "description": description, **typed}
        if current and current.picture:
            self.fields["drop_photo"] = forms.BooleanField(label=_("Retirer la photo"), required=False)

    @property
    def constraint_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in SHAPES]

    @property
    def has_constraints(self) -> bool:
        return any(field.value() for field in self.constraint_fields)

    def clean(self) -> None:
        data, constraints = self.cleaned_data, {}
        try:
            constraints = clean_constraints({name: data.get(name) for name in SHAPES}, self.language)
        except InvalidConstraint as error:
            self.add_error(error.name, refusal_sentence(error))
        picture = self.current.picture if self.current and not data.get("drop_photo") else ""
        if photo := decode_photo(self):
            picture = store_picture(photo, "jpg").name
        if not self.errors and not data["prompt"] and not picture:
            self.add_error("prompt", _("Écrivez une consigne, ou ajoutez une photo."))
        self.face = Face(
            kind="image" if picture else "defi",
            text=data.get("prompt", ""),
            picture=picture,
            description=(data.get("description") or UNDESCRIBED) if picture else "",
            constraints=constraints,
            language=self.language,
        )
