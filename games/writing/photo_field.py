"""A photo in a form."""

from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from cards.decks.pictures.photos import ACCEPT, MOST_PHOTO_BYTES, clean_photo
from cards.toolkit.forms import refusals_in
from cards.toolkit.slow_work import run_apart
from cards.toolkit.spreadsheets.limits import too_heavy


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
