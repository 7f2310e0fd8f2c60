"""The one form for a card, whether an editor writes it, a member proposes it, or an editor reviews it."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.http import HttpRequest
from django.utils.html import format_html
from django.utils.translation import gettext as _

from cards.decks import proposals, selectors, services, spellings
from cards.decks.constraint_wording import HINTS, LABELS
from cards.decks.constraints import SHAPES, Shape
from cards.decks.effects import MOST_STEPS, PARAMETERS, Target
from cards.decks.languages import ENGLISH_MISSING, ENGLISH_TO_REREAD, missing_english
from cards.decks.picture_store import store_picture
from cards.decks.pictures.photos import ACCEPT, MOST_PHOTO_BYTES
from cards.decks.pictures.uploads import safe_picture
from cards.decks.typed_cards import (
    EFFECT_PARAMETERS,
    ENGLISH,
    ENGLISH_CONSTRAINTS,
    InvalidField,
    read_values,
    typed_values,
)
from cards.models import Card, CardContent, Deck, Kind, Level, Picture, Proposal
from cards.toolkit.edits import EditForm
from cards.toolkit.forms import refusals_in, show_refusal
from cards.toolkit.refusals import Refusal
from cards.toolkit.secret_links import Secret
from cards.toolkit.slow_work import run_apart
from cards.toolkit.spreadsheets.limits import MEGABYTE, too_heavy
from cards.toolkit.text import clean_line

LONGEST_REPLY = 300
KEPT_PICTURES = Secret("cards.kept_picture", separator=":")


class EffectSelect(forms.Select):
    """Each option names its parameters, so that the style sheet can hide the others."""

    def create_option(self, name: str, value: Any, *args: Any, **kwargs: Any) -> dict[str, Any]:
        option = super().create_option(name, value, *args, **kwargs)
        kind = spellings.meaning(value, spellings.EFFECTS) if value else None
        option["attrs"]["data-parameters"] = " ".join(PARAMETERS[kind]) if kind else ""
        return option


class CardForm(EditForm, forms.Form):
    """Once valid, `values` holds the model's fields."""

    def __init__(self, *args: Any, kind: str, content: CardContent | None = None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.kind, self.content = kind, content
        self.values: dict[str, Any] = {}
        self.streets = selectors.street_labels() if kind == Kind.SURPRISE else {}
        if content:
            self.initial = typed_values(kind, content) | dict(self.initial)
            if street := content.effect.get("street"):
                self.streets.setdefault(street, street)
        if kind == Kind.IMAGE:
            self.fields |= _image_fields(has_picture=bool(content or self._kept_picture()))
        else:
            self.fields["text"] = forms.CharField(label=_("Texte de la carte"), widget=_lines(4))
            self.fields |= _defi_fields() if kind == Kind.DEFI else _effect_fields(self.streets)
        self.fields |= _english_fields(kind)
        if content and kind == Kind.IMAGE:
            # A file cannot be compared: this field stands for the picture when two people replace it.
            self.fields["replaces"] = forms.CharField(label=_("Image"), required=False, widget=forms.HiddenInput)
            self.initial["replaces"] = content.picture_id
        if content and kind == Kind.SURPRISE:
            # A browser sends the first choice of a list that the effect does not use.
            self.initial["target"] = self.initial["target"] or spellings.TARGETS[Target.CHOSEN][0]
            self.initial["street"] = self.initial["street"] or next(iter(self.streets), "")
        self.fields["level"] = forms.ChoiceField(
            label=_("Niveau"),
            choices=Level.choices,
            required=False,
            help_text=_("Une table reçoit les cartes de son niveau et des niveaux plus faciles."),
        )

    @property
    def constraint_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in SHAPES if name in self.fields]

    @property
    def has_constraints(self) -> bool:
        return any(field.value() for field in self.constraint_fields)

    @property
    def english_constraint_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in ENGLISH_CONSTRAINTS if name in self.fields]

    @property
    def has_english_constraints(self) -> bool:
        return any(field.value() for field in self.english_constraint_fields)

    @property
    def has_english(self) -> bool:
        return any(self[name].value() or name in self.errors for name in ENGLISH[self.kind] if name != "same_task")

    @property
    def parameter_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in EFFECT_PARAMETERS if name in self.fields]

    def shown(self, name: str, value: Any) -> object:
        if name != "replaces":
            return super().shown(name, value)
        if self.content and self.content.picture and value == self.content.picture_id:
            return format_html('<img src="{}" alt="" width="120">', self.content.picture.get_absolute_url())
        return _("L’image que vous venez de choisir")

    def _typed(self, name: str) -> Any:
        is_replaced = name == "replaces" and (self.files.get("picture") or self.data.get("kept_picture"))
        return "new" if is_replaced else super()._typed(name)

    def clean(self) -> None:
        picture = self._picture() if self.kind == Kind.IMAGE and "replaces" not in self._left_to_others else None
        typed = {name: value for name, value in self.cleaned_data.items() if isinstance(value, str)}
        # A script that knows nothing of the English fields leaves them as they are.
        typed |= {name: self.initial.get(name, "") for name in ENGLISH[self.kind] if name not in self.data}
        try:
            self.values = read_values(self.kind, typed, self.streets) | ({"picture": picture} if picture else {})
        except InvalidField as error:
            if error.name not in self.errors:
                self.add_error(error.name, str(error))

    def _picture(self) -> Picture | None:
        upload = self.cleaned_data.get("picture")
        if not upload:
            return self._kept_picture()
        try:
            if upload.size > MOST_PHOTO_BYTES:
                raise too_heavy(MOST_PHOTO_BYTES)
            picture = store_picture(*run_apart(safe_picture, upload.read()))
        except Refusal as refusal:
            show_refusal(self, refusal, "picture")
            return None
        # A browser forgets the chosen file when a form comes back with an error.
        self.data = {**dict(self.data.items()), "kept_picture": KEPT_PICTURES.token(picture.pk)}
        self.fields["picture"].required = False
        self.fields["picture"].help_text = _("Votre image est conservée : inutile de la choisir de nouveau.")
        return picture

    def _kept_picture(self) -> Picture | None:
        digest = KEPT_PICTURES.read(self.data.get("kept_picture", ""))
        return Picture.objects.filter(pk=digest).first() if digest else None


def _lines(rows: int, language: str = "fr") -> forms.Textarea:
    return forms.Textarea({"rows": rows, "lang": language})


def _english_fields(kind: str) -> dict[str, forms.Field]:
    def english(label: object, rows: int = 0) -> forms.Field:
        widget = _lines(rows, "en") if rows else forms.TextInput({"lang": "en"})
        return forms.CharField(label=_("%(label)s, en anglais") % {"label": label}, required=False, widget=widget)

    fields = {
        "text_en": english(_("Texte"), 4),
        "description_en": english(_("Description"), 4),
        "title_en": english(_("Titre")),
        "task_en": english(_("Gage"), 2),
        "same_task": forms.ChoiceField(
            label=_("Les deux versions demandent la même chose"),
            choices=[("oui", _("oui")), ("non", _("non"))],
            initial="oui",
            required=False,
            help_text=_("Sinon, la carte n’est pas tirée aux tables qui jouent dans les deux langues."),
        ),
        **{field: english(LABELS[name]) for field, name in ENGLISH_CONSTRAINTS.items()},
    }
    return {name: fields[name] for name in ENGLISH[kind]}


def _image_fields(*, has_picture: bool) -> dict[str, forms.Field]:
    return {
        "picture": forms.FileField(
            label=_("Remplacer l’image") if has_picture else _("Photo ou dessin"),
            required=not has_picture,
            widget=forms.FileInput({"accept": ACCEPT, "data-most-bytes": MOST_PHOTO_BYTES}),
            help_text=_("JPEG, PNG, WebP ou HEIC, %(limit)d Mo au plus. Le lieu de la prise de vue est effacé.")
            % {"limit": MOST_PHOTO_BYTES // MEGABYTE},
        ),
        "kept_picture": forms.CharField(required=False, widget=forms.HiddenInput),
        "description": forms.CharField(
            label=_("Ce que montre l’image"),
            widget=_lines(4),
            help_text=_("Décrivez sans interpréter : un joueur aveugle écrira à partir de ces mots."),
        ),
        "credit": forms.CharField(
            label=_("Crédit"), widget=_lines(3), help_text=_("Qui a fait cette image, et sous quelle licence.")
        ),
        "title": forms.CharField(
            label=_("Titre (facultatif)"), required=False, help_text=_("Il sert à retrouver la carte.")
        ),
    }


def _defi_fields() -> dict[str, forms.Field]:
    family = forms.CharField(
        label=_("Famille (facultatif)"),
        required=False,
        widget=forms.TextInput({"list": "families", "autocomplete": "off"}),
    )
    return {"family": family, **constraint_fields()}


def constraint_fields() -> dict[str, forms.Field]:
    return {
        name: forms.CharField(
            label=LABELS[name],
            help_text=HINTS.get(name, ""),
            required=False,
            widget=forms.TextInput({"inputmode": "numeric"} if shape == Shape.NUMBER else {}),
        )
        for name, shape in SHAPES.items()
    }


def _effect_fields(streets: Mapping[str, str]) -> dict[str, forms.Field]:
    effects = [(spellings.EFFECTS[kind][0], label) for kind, label in spellings.EFFECT_LABELS.items()]
    targets = [(spellings.TARGETS[target][0], label) for target, label in spellings.TARGET_LABELS.items()]
    return {
        "effect": forms.ChoiceField(
            label=_("Effet"),
            choices=[("", _("Choisissez un effet")), *effects],
            widget=EffectSelect,
            help_text=_("La phrase qui l’annonce s’écrit toute seule sur la carte."),
        ),
        "target": forms.ChoiceField(label=_("Quel adversaire"), choices=targets, required=False),
        "steps": forms.CharField(
            label=_("Nombre de cases"),
            required=False,
            help_text=_("De 1 à %(most)d. Pour faire reculer des adversaires, un nombre négatif.")
            % {"most": MOST_STEPS},
        ),
        "street": forms.ChoiceField(label=_("Rue"), choices=list(streets.items()), required=False),
        "task": forms.CharField(label=_("Gage"), required=False, widget=_lines(2)),
    }


class DeckCardForm(CardForm):
    """For a card of a deck, new or not. A page that lets its user choose the deck adds a `deck` field."""

    def __init__(self, *args: Any, card: Card, **kwargs: Any) -> None:
        super().__init__(*args, kind=card.deck.kind, content=card if card.pk else None, **kwargs)
        self.card = card
        self.fields["is_active"] = forms.BooleanField(
            label=_("En jeu"),
            required=False,
            initial=card.is_active,
            help_text=_("Sinon, elle reste ici sans être tirée."),
        )
        if card.english_outdated:
            self.fields["english_reread"] = forms.BooleanField(
                label=_("J’ai relu l’anglais : il est à jour"),
                required=False,
                help_text=_("Le français a changé depuis. D’ici là, les tables bilingues ne tirent pas cette carte."),
            )

    def submit(self) -> str:
        """Save the card and say so. It says nothing if the form must be shown again."""
        if not self.is_valid() or "preview" in self.data:
            return ""
        self.card.deck = self.cleaned_data.get("deck") or self.card.deck
        values, was_outdated = self.values | {"is_active": self.cleaned_data["is_active"]}, self.card.english_outdated
        if self.cleaned_data.get("english_reread"):
            values["english_outdated"] = False
        with refusals_in(self):
            services.save_card(card=self.card, values=values)
            saved = _("Carte enregistrée : « %(card)s ».") % {"card": self.card}
            if field := missing_english(self.card):
                return f"{saved} {ENGLISH_MISSING % {'field': self.fields[field].label}}"
            return f"{saved} {ENGLISH_TO_REREAD}" if self.card.english_outdated and not was_outdated else saved
        return ""


class ReviewForm(CardForm):
    def __init__(self, *args: Any, proposal: Proposal) -> None:
        super().__init__(*args, kind=proposal.kind, content=proposal)
        self.proposal = proposal
        decks = Deck.objects.filter(kind=proposal.kind, listed=True)
        self.fields["deck"] = forms.ModelChoiceField(decks, label=_("Dans le paquet"), empty_label=None)
        self.fields["reply"] = forms.CharField(
            label=_("Un mot pour l’auteur"), required=False, max_length=LONGEST_REPLY
        )

    def submit(self) -> str:
        """Accept or decline, and say so. It says nothing if the form must be shown again."""
        reply = clean_line(self.data.get("reply", "")[: 4 * LONGEST_REPLY])[:LONGEST_REPLY]
        with refusals_in(self):
            if "decline" in self.data and "reply" not in self.errors:
                proposals.decline(proposal=self.proposal, reply=reply)
                return _("Proposition déclinée.")
            if self.is_valid() and "preview" not in self.data:
                deck = self.cleaned_data["deck"]
                proposals.accept(proposal=self.proposal, deck=deck, values=self.values, reply=reply)
                return _("Carte ajoutée au paquet « %(deck)s ».") % {"deck": deck}
        return ""


def sent(request: HttpRequest) -> tuple[Any, ...]:
    """The first arguments of these forms."""
    return (request.POST, request.FILES) if request.method == "POST" else ()
