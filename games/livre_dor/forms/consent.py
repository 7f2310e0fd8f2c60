"""The questions that an author answers."""

from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from cards.toolkit.edits import STATE_FIELD, EditForm
from cards.toolkit.forms import LineField
from games.livre_dor import ports
from games.livre_dor.files import read_photo
from games.livre_dor.forms.fields import PhotoField, StreetField, TextField, decode_photo
from games.livre_dor.models import LONGEST_SIGNATURE, LONGEST_TITLE, Audience, Consent, Entry, Shelf, Signing, Yearly
from games.livre_dor.services.consenting import Choices
from games.writing.models import LONGEST_TEXT

SIGNINGS = [
    (Signing.NAME, gettext_lazy("Le vrai nom")),
    (Signing.PEN_NAME, gettext_lazy("Un nom de plume")),
    (Signing.NONE, gettext_lazy("Aucun nom")),
]
AGES = [("child", gettext_lazy("Moins de 18 ans")), ("adult", gettext_lazy("18 ans ou plus"))]


class ChoicesForm(forms.Form):
    title = LineField(label=gettext_lazy("Titre (facultatif)"), max_length=LONGEST_TITLE, required=False)
    body = TextField(label=gettext_lazy("Le texte"), rows=7, max_length=LONGEST_TEXT)
    signing = forms.ChoiceField(
        label=gettext_lazy("Quelle signature ?"), choices=SIGNINGS, initial=Signing.NAME, widget=forms.RadioSelect
    )
    name = LineField(label=gettext_lazy("Nom de l’auteur"), max_length=LONGEST_SIGNATURE, required=False)
    pen_name = LineField(label=gettext_lazy("Nom de plume"), max_length=LONGEST_SIGNATURE, required=False)
    audience = forms.TypedChoiceField(
        label=gettext_lazy("Qui peut le lire ?"), coerce=int, initial=Audience.TABLE, widget=forms.RadioSelect
    )
    age = forms.ChoiceField(
        label=gettext_lazy("Quel âge a l’auteur ?"),
        help_text=gettext_lazy(
            "Un modérateur relit tout texte public. Avant 18 ans, il faut aussi l’accord d’un parent."
        ),
        choices=AGES,
        required=False,
        widget=forms.RadioSelect,
    )

    def offer(self, name: str, choices: list[tuple[Any, Any]]) -> None:
        field = self.fields[name]
        assert isinstance(field, forms.ChoiceField)
        field.choices = choices

    def offer_ages(self, shelf: Shelf | None) -> None:
        if shelf and shelf.for_children:
            self.offer("age", AGES[:1])
            self.initial["age"] = "child"

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        signing = data.get("signing")
        if signing in {Signing.NAME, Signing.PEN_NAME} and data.get(str(signing)) == "":
            self.add_error(signing, _("Indiquez le nom à imprimer sous le texte."))
        if data.get("audience") == Audience.EVERYONE and not data.get("age"):
            self.add_error("age", _("Pour un texte public, indiquez l’âge de l’auteur."))
        return data

    def choices(self, *, recorded_by: str) -> Choices:
        data = self.cleaned_data
        return Choices(
            body=data["body"],
            title=data["title"],
            signing=data["signing"],
            signature=data.get(data["signing"], ""),
            audience=data["audience"],
            by_child=data["age"] != "adult",
            recorded_by=recorded_by,
            age_declared=bool(data["age"]),
        )


class ConsentForm(EditForm, ChoicesForm):
    agreed = forms.BooleanField(
        label=gettext_lazy("J’ai posé ces questions à l’auteur, qui est d’accord"),
        error_messages={"required": gettext_lazy("Il faut l’accord de l’auteur.")},
    )
    drop_photo = forms.BooleanField(label=gettext_lazy("Effacer la photo de la feuille"), required=False)
    photo = PhotoField()
    street = StreetField()

    def __init__(
        self, data: Any = None, files: Any = None, *, entry: Entry, for_other: bool, with_sheet: bool = False
    ) -> None:
        was_refused = entry.consent in {Consent.DECLINED, Consent.WITHDRAWN}
        self.misses_refusal = was_refused and data is not None and data.get("standing", entry.consent) != entry.consent
        if self.misses_refusal:
            # The refusal erased the stored choices: this page holds their only copy.
            data = data.copy()
            data.pop(STATE_FIELD, None)
        # The browser's own checks would block « Non merci », and cannot point at a folded field.
        super().__init__(data, files, initial=_initial(entry), auto_id=f"{entry.key}-%s", use_required_attribute=False)
        self.entry, self.for_other = entry, for_other
        self.fields["body"].widget.attrs["lang"] = entry.language
        self.offer("audience", _audiences(entry, entry.shelf))
        self.offer_ages(entry.shelf)
        if entry.parent_answer or entry.yearly not in {"", Yearly.ADULT}:
            # A page from before the parent's answer may still send the other age, which changes nothing.
            self.fields["age"].widget.choices, self.initial["age"] = AGES[:1], "child"
        wanted = {
            "agreed": for_other,
            "drop_photo": entry.photo,
            "photo": with_sheet and entry.on_paper,
            "street": with_sheet and not entry.sitting and (data is None or "street" in data),
        }
        for name in wanted:
            if not wanted[name]:
                del self.fields[name]
        if entry.photo and "photo" in self.fields:
            self.fields["photo"].label = _("Remplacer la photo de la feuille")

    def clean(self) -> dict[str, Any]:
        data = super().clean()
        if self.misses_refusal:
            self.add_error(None, _("Ce texte a été retiré entre-temps. Confirmez pour l’offrir de nouveau."))
        self.photo_content = decode_photo(self)
        if self._replaces_unseen_photo():
            self.add_error(
                None, _("Une autre photo vient d’être enregistrée. Recommencez pour la remplacer ou l’effacer.")
            )
        return data

    def sheet(self) -> dict[str, Any]:
        data = self.cleaned_data
        return {"photo": self.photo_content, "drop_photo": data.get("drop_photo", False), "street": data.get("street")}

    def _replaces_unseen_photo(self) -> bool:
        stored = self.entry.photo
        if not stored or self.data.get("seen_photo", stored) == stored:
            return False
        return self.photo_content not in {b"", read_photo(stored)} or self.cleaned_data.get("drop_photo", False)


def _audiences(entry: Entry, shelf: Shelf | None) -> list[tuple[int, Any]]:
    table = _("Les joueurs de cette partie") if entry.sitting else _("L’auteur et qui a saisi le texte")
    club = [(Audience.CLUB.value, _("Le club « %(name)s »") % {"name": shelf})] if shelf else []
    return [(Audience.TABLE.value, table), *club, (Audience.EVERYONE.value, Audience.EVERYONE.label)]


def _initial(entry: Entry) -> dict[str, Any]:
    source = entry.source
    initial = {"body": source.body if source else "", "name": source.seat.name if source else ""}
    initial["street"] = entry.street
    if not entry.is_given:
        if source and entry.shelf_id:
            initial["body"] = ports.clubs().corrections_of([source]).get(source.pk, source.body)
        return initial
    age = ("child" if entry.by_child else "adult") if entry.audience == Audience.EVERYONE else ""
    chosen = {name: getattr(entry, name) for name in ("body", "title", "signing", "audience")}
    return initial | chosen | {entry.signing: entry.signature, "age": age}


class ParentForm(forms.Form):
    name = LineField(
        label=gettext_lazy("Vos prénom et nom"), max_length=120, help_text=gettext_lazy("Ils ne sont pas publiés.")
    )
    agreed = forms.BooleanField(
        label=gettext_lazy("Je suis le parent ou le responsable légal de l’auteur, et j’accepte cette publication")
    )


class ReportForm(EditForm, forms.Form):
    reason = TextField(label=gettext_lazy("Qu’est-ce qui ne va pas ?"), rows=4, max_length=600)


class ShelfForm(EditForm, forms.Form):
    for_children = forms.BooleanField(
        label=gettext_lazy("Les auteurs de ce club sont des enfants"),
        help_text=gettext_lazy(
            "Leurs textes attendent alors l’accord annuel d’un parent pour entrer au livre du club ou être imprimés. "
            "Aucun n’est public sans qu’un parent l’ait lu, quel que soit l’âge déclaré : "
            "ceux qui le sont déjà sans cet accord cessent de l’être."
        ),
        required=False,
    )
