"""One player's column of the quick pad."""

import re
from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from cards.toolkit.wording import labelled
from scoring.models import Entry
from scoring.notation import MAX_POINTS
from scoring.presentation import wording
from scoring.rules.pad import FIELD_OF_LINE, MAX_BUILDINGS, MAX_COUNTS, Pad
from scoring.rules.score import Line

SPARE_BOXES = 3
_COUNT = "([0-9]{1,4})"
_BEFORE = re.compile(
    rf"Pad\(segments={_COUNT}, sources={_COUNT}, relics={_COUNT}, inhabitants={_COUNT}, "
    rf"buildings=\(([-0-9, ]{{0,200}})\), junk={_COUNT}\)"
)


def hints() -> dict[Line, str]:
    return {
        Line.SEGMENTS: _("combien de 7 cases ou plus ? × 3"),
        Line.ENERGY: _("combien d’entourées ? × 8"),
        Line.RELICS: _("combien de visibles ?"),
        Line.INHABITANTS: _("combien ?"),
        Line.BUILDINGS: _("les points de chacun ; 0 si aucun"),
        Line.JUNK: _("combien ? × −1"),
    }


class PointsWidget(forms.Widget):
    """A box for each building: a phone's number pad has neither a space nor a plus."""

    template_name = "scoring/_points_widget.html"

    def value_from_datadict(self, data: Mapping[str, Any], files: Any, name: str) -> list[str]:
        return [value for value in forms.SelectMultiple().value_from_datadict(data, files, name) if value.strip()]

    def get_context(self, name: str, value: Any, attrs: dict[str, Any] | None) -> dict[str, Any]:
        return super().get_context(name, None, attrs) | {"values": [*(value or ()), *[""] * SPARE_BOXES]}


class PointsField(forms.Field):
    widget = PointsWidget

    def to_python(self, value: Any) -> tuple[int, ...]:
        words = re.findall(r"[^\s+;]+", " ".join(value or ()).replace("−", "-").replace(", ", " "))
        if len(words) > MAX_BUILDINGS:
            raise forms.ValidationError(_("une communauté compte au plus %(n)s bâtiments.") % {"n": MAX_BUILDINGS})
        if not all(re.fullmatch("-?[0-9]{1,9}", word) and abs(int(word)) <= MAX_POINTS for word in words):
            raise forms.ValidationError(_("donnez un nombre entier de points pour chaque bâtiment."))
        return tuple(map(int, words))


class PadForm(forms.Form):
    """`before` is what the column showed, so that only what its user changed is written."""

    seen = forms.IntegerField(widget=forms.HiddenInput)
    before = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, data: Any, *, entry: Entry, shown: Pad | None) -> None:
        initial = (asdict(shown) if shown else {}) | {"seen": entry.revision, "before": repr(shown)}
        super().__init__(data, prefix=self.prefix_of(entry), initial=initial, auto_id=False)
        self.entry = entry
        for line, label in wording.line_names().items():
            name, attrs = FIELD_OF_LINE[line], {"aria-label": f"{label} · {entry}"}
            if line is Line.BUILDINGS:
                self.fields[name] = PointsField(label=label, required=False, widget=PointsWidget(attrs))
                continue
            message = _("il faut un nombre, de 0 à %(n)s, et non des points.") % {"n": MAX_COUNTS[name]}
            self.fields[name] = forms.IntegerField(
                label=label,
                required=False,
                min_value=0,
                max_value=MAX_COUNTS[name],
                widget=forms.TextInput(attrs | {"inputmode": "numeric", "enterkeyhint": "next"}),
                error_messages=dict.fromkeys(["invalid", "min_value", "max_value"], message),
            )

    @staticmethod
    def prefix_of(entry: Entry) -> str:
        return f"p{entry.pk}"

    def pad(self) -> Pad | None:
        given = {name: self.cleaned_data[name] for name in FIELD_OF_LINE.values()}
        given = {name: value for name, value in given.items() if value not in (None, ())}
        return Pad(**given) if given else None

    def base(self) -> Pad | None:
        if not (found := _BEFORE.fullmatch(self["before"].value() or "")):
            return None
        segments, sources, relics, inhabitants, buildings, junk = found.groups()
        points = tuple(map(int, re.findall("-?[0-9]+", buildings)))
        return Pad(int(segments), int(sources), int(relics), int(inhabitants), points, int(junk))

    def was_touched(self) -> bool:
        return self.is_bound and (not self.is_valid() or self.pad() != self.base())

    def messages(self) -> list[str]:
        return [labelled(f"{self.entry} · {field.label}", error) for field in self for error in field.errors]
