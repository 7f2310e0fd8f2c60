from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from cards.decks.pictures.photos import ACCEPT, MOST_PHOTO_BYTES, clean_photo
from cards.models import Board
from cards.toolkit.forms import LineField, TypedField, refusals_in
from cards.toolkit.slow_work import run_apart
from cards.toolkit.spreadsheets.limits import too_heavy
from cards.toolkit.text import clean_text
from games.livre_dor.models import LONGEST_STREET


class TextField(TypedField):
    """Keeps a poem's indentation, and counts a line break as one character."""

    def __init__(self, *, rows: int, **options: Any) -> None:
        super().__init__(widget=forms.Textarea({"rows": rows, "lang": "fr", "class": "written"}), **options)
        # A browser would silently cut a pasted text at the limit.
        self.widget.attrs.pop("maxlength", None)

    def tidy(self, typed: str) -> str:
        return clean_text(typed).rstrip().lstrip("\n")


class StreetField(LineField):
    def __init__(self) -> None:
        widget = forms.TextInput({"list": "streets"})
        super().__init__(
            label=gettext_lazy("Rue (facultative)"), max_length=LONGEST_STREET, required=False, widget=widget
        )

    @property
    def suggestions(self) -> list[str]:
        layouts = Board.objects.values_list("layout", flat=True)
        return sorted({street["name"] for layout in layouts for street in layout["streets"]})


class PhotoField(forms.FileField):
    def __init__(self) -> None:
        super().__init__(
            label=gettext_lazy("Photo de la feuille (facultative)"),
            help_text=gettext_lazy("Les lecteurs du texte la verront : vérifiez qu’elle ne montre ni nom ni visage."),
            required=False,
            widget=forms.FileInput({"accept": ACCEPT}),
        )

    def validate(self, value: Any) -> None:
        if value and value.size > MOST_PHOTO_BYTES:
            raise forms.ValidationError(str(too_heavy(MOST_PHOTO_BYTES)))


def decode_photo(form: forms.Form) -> bytes:
    """The form's photo as a clean JPEG. That is slow, so it waits until the rest of the form is right."""
    if not (upload := form.cleaned_data.get("photo")):
        return b""
    if form.errors:
        form.add_error("photo", _("Le navigateur a oublié la photo : choisissez-la de nouveau."))
        return b""
    with refusals_in(form, "photo"):
        return run_apart(clean_photo, upload.read()).content
    return b""


class DayInput(forms.DateInput):
    input_type = "date"

    def __init__(self) -> None:
        super().__init__(format="%Y-%m-%d")
