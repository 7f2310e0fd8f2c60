import re
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from cards.decks.pictures.photos import ACCEPT
from cards.models import Kind
from cards.toolkit.edits import EditForm
from cards.toolkit.forms import LineField, OneField, ParagraphsField, offer
from cards.toolkit.refusals import Refusal
from cards.toolkit.slow_work import run_apart
from cards.toolkit.text import clean_line, is_blank
from games.clubs.imports.class_list import MOST_LIST_BYTES, has_headings, read_class_list
from games.clubs.models import Club, Player, Title
from games.clubs.rules.names import LONGEST_PLAYER_NAME, LONGEST_TITLE, name_key


class FoundingForm(forms.Form):
    name = LineField(label=_("Nom du club"), max_length=80)
    player = LineField(
        label=_("Votre nom de joueur"),
        help_text=_("Laissez vide si vous organisez sans jouer."),
        max_length=LONGEST_PLAYER_NAME,
        required=False,
    )


class ClubForm(EditForm, forms.ModelForm[Club]):
    class Meta:
        model = Club
        fields = ["name", "description", "is_public"]
        field_classes = {"name": LineField, "description": ParagraphsField}
        widgets = {"description": forms.Textarea({"rows": 4})}
        help_texts = {
            "is_public": _(
                "Tout le monde voit alors les noms, les résultats et les classements. "
                "Les tables, les paquets et le livre d’or restent aux membres."
            )
        }


class PictureForm(forms.Form):
    picture = forms.FileField(
        label=_("Une photo ou un dessin"),
        help_text=_("JPEG, PNG, WebP ou HEIC. Si le club est public, tout le monde verra cette image."),
        widget=forms.FileInput({"accept": ACCEPT}),
    )


class DeletionForm(forms.Form):
    name = LineField(label=_("Pour confirmer, écrivez le nom du club"), max_length=200)

    def __init__(self, data: Any, club: Club) -> None:
        super().__init__(data, prefix="deletion")
        self.club = club

    def clean_name(self) -> None:
        if name_key(self.cleaned_data["name"]) != name_key(self.club.name):
            raise forms.ValidationError(gettext("Ce n’est pas le nom du club."))


class RemovalForm(forms.Form):
    """The links that a member may have kept."""

    renew_invitation = forms.BooleanField(
        label=_("Remplacer aussi le lien d’invitation"),
        help_text=_("Sinon, cette personne peut revenir avec l’ancien."),
        required=False,
    )
    revoke_sheets = forms.BooleanField(
        label=_("Révoquer aussi les liens de correction des feuilles de score"),
        help_text=_("Sinon, quiconque a gardé un tel lien peut encore corriger sa feuille."),
        required=False,
    )


class OwnNameForm(forms.Form):
    name = LineField(label=_("Votre nom de joueur"), max_length=LONGEST_PLAYER_NAME)


class NamesField(forms.CharField):
    def clean(self, value: Any) -> list[str]:
        text = super().clean(value)
        if "\n" in text and has_headings(text):
            return _class_list(text.encode(errors="replace"))
        names = (clean_line(name) for name in re.split(r"[,;\t\n]", text))
        return [name for name in names if not is_blank(name)]


class ClassListField(forms.FileField):
    def clean(self, data: Any, initial: Any = None) -> list[str]:
        file = super().clean(data, initial)
        return _class_list(file.read(MOST_LIST_BYTES + 1)) if file else []


def _class_list(content: bytes) -> list[str]:
    try:
        return run_apart(read_class_list, content) if content.startswith(b"PK") else read_class_list(content)
    except Refusal as refusal:
        raise forms.ValidationError([fault.message for fault in refusal.faults]) from refusal


class NewPlayersForm(forms.Form):
    names = NamesField(
        label=_("Leurs noms"),
        help_text=_("Un nom par ligne, ou séparés par des virgules. Aucun compte n’est nécessaire."),
        max_length=10_000,
        widget=forms.Textarea({"rows": 2}),
        required=False,
    )
    file = ClassListField(
        label=_("Ou une liste de classe"),
        help_text=_("CSV, XLSX ou ODS. Seuls les noms sont gardés."),
        widget=forms.FileInput({"accept": ".csv,.tsv,.txt,.xlsx,.ods"}),
        required=False,
    )

    def clean(self) -> None:
        if not self.errors and not self.everyone:
            self.add_error("names", self.fields["names"].error_messages["required"])

    @property
    def everyone(self) -> list[str]:
        return [*self.cleaned_data["names"], *self.cleaned_data["file"]]


class PlayerForm(EditForm, forms.Form):
    name = LineField(label=_("Nom"), max_length=LONGEST_PLAYER_NAME)
    is_active = forms.BooleanField(
        label=_("Vient encore au club"),
        help_text=_("Sinon, ses résultats restent, mais son nom n’est plus proposé."),
        required=False,
    )


class TitleForm(EditForm, forms.Form):
    name = LineField(label=_("Nom"), max_length=LONGEST_TITLE)
    lowest_wins = forms.BooleanField(
        label=_("Le plus petit score gagne"), help_text=_("Vaut pour les résultats notés désormais."), required=False
    )


class MergeForm(forms.Form):
    kept = OneField(label=_("Fusionner avec"), help_text=_("Le nom choisi ici est gardé, et tout est recalculé."))

    def __init__(self, data: Any, merged: Player | Title) -> None:
        super().__init__(data)
        offer(self, "kept", type(merged).objects.filter(club=merged.club).exclude(pk=merged.pk), "—")


class DeckForm(forms.Form):
    name = LineField(label=_("Nom du nouveau paquet"), max_length=80)
    kind = forms.ChoiceField(label=_("Sorte de cartes"), choices=Kind.choices, initial=Kind.DEFI)
