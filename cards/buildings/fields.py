"""Form fields for a shape and for a side. They bring their own widgets, so they work in and out of the admin."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from cards.buildings import codec, wording
from cards.buildings.shapes import MAX_CELLS, Shape, ShapeError
from cards.buildings.side_form import SideForm

SCRIPT: Any = forms.Script("buildings/forms.js", type="module")
MEDIA = forms.Media(css={"all": ["buildings/forms.css"]}, js=[SCRIPT])
SPOTS = {f"{row}-{column}": (row, column) for row in range(MAX_CELLS) for column in range(MAX_CELLS)}


class ShapeWidget(forms.CheckboxSelectMultiple):
    template_name = "buildings/_shape_widget.html"
    media = MEDIA


class ShapeField(forms.MultipleChoiceField):
    widget = ShapeWidget

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(choices=self._spots, **kwargs)

    @staticmethod
    def _spots() -> list[tuple[str, str]]:
        label = _("ligne %(row)s, colonne %(column)s")
        return [(name, label % {"row": row + 1, "column": column + 1}) for name, (row, column) in SPOTS.items()]

    def prepare_value(self, value: Any) -> Any:
        if value and isinstance(value, str):
            return [f"{row}-{column}" for row, column in Shape.from_text(value).cells]
        return value

    def has_changed(self, initial: Any, data: Any) -> bool:
        return super().has_changed(self.prepare_value(initial), data)

    def clean(self, value: Any) -> str:
        value = self.prepare_value(value)
        try:
            return str(Shape(tuple(SPOTS[name] for name in (super().clean(value) if value else ()))))
        except ShapeError as error:
            if error.code == "size":
                raise forms.ValidationError(_("Cochez 2, 3 ou 4 cases.")) from error
            raise forms.ValidationError(_("Les cases doivent se toucher par un côté.")) from error


class SideWidget(forms.Widget):
    """Its value is the stored side until the form is posted, then a bound `SideForm`."""

    template_name = "buildings/_side_widget.html"
    use_fieldset = True
    media = MEDIA

    def value_from_datadict(self, data: Mapping[str, Any], files: Any, name: str) -> SideForm:
        return SideForm(data, prefix=name, use_required_attribute=False)

    def value_omitted_from_data(self, data: Mapping[str, Any], files: Any, name: str) -> bool:
        return False

    def id_for_label(self, id_: str) -> str:
        return ""

    def get_context(self, name: str, value: Any, attrs: dict[str, Any] | None) -> dict[str, Any]:
        if isinstance(value, SideForm):
            return {"name": name, "form": value, "sentences": value.sentences()}
        form = SideForm(prefix=name, initial=SideForm.initial_of(value) if value else {}, use_required_attribute=False)
        return {
            "name": name,
            "form": form,
            "sentences": wording.sentences(codec.side_from_json(value)) if value else "",
        }


class SideField(forms.Field):
    widget = SideWidget

    def to_python(self, value: Any) -> dict[str, Any] | None:
        """From a posted form or a stored side. None if it makes no sense."""
        if isinstance(value, SideForm):
            return codec.side_to_json(value.side) if value.is_valid() else None
        return codec.side_to_json(codec.side_from_json(value)) if value else None

    def validate(self, value: Any) -> None:
        if value is None:
            raise forms.ValidationError(_("Cette face est à corriger."))

    def has_changed(self, initial: Any, data: Any) -> bool:
        return not data.is_valid() or codec.side_to_json(data.side) != initial
