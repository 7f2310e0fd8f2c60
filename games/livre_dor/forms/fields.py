from typing import Any

from django import forms

from cards.toolkit.text import clean_line, clean_text, is_blank


class LineField(forms.CharField):
    def to_python(self, value: Any) -> str:
        line = clean_line(str(value or ""))
        return "" if is_blank(line) else line


class TextField(forms.CharField):
    """Keeps a poem's indentation, and counts a line break as one character."""

    def __init__(self, *, rows: int, **options: Any) -> None:
        super().__init__(widget=forms.Textarea({"rows": rows, "lang": "fr", "class": "written"}), **options)
        # A browser would silently cut a pasted text at the limit.
        self.widget.attrs.pop("maxlength", None)

    def to_python(self, value: Any) -> str:
        text = clean_text(str(value or ""))
        return "" if is_blank(text) else text.rstrip().lstrip("\n")


class DayInput(forms.DateInput):
    input_type = "date"

    def __init__(self) -> None:
        super().__init__(format="%Y-%m-%d")
