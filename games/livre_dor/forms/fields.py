from typing import Any

from django import forms
from django.utils.translation import gettext_lazy

from cards.models import Board
from cards.toolkit.forms import LineField, TypedField
from cards.toolkit.text import clean_text
from games.livre_dor.models import LONGEST_STREET
from games.writing.photo_field import PhotoField as PhotoField
from games.writing.photo_field import decode_photo as decode_photo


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


class DayInput(forms.DateInput):
    input_type = "date"

    def __init__(self) -> None:
        super().__init__(format="%Y-%m-%d")
