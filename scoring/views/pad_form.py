"""One player's column of the quick pad."""

import json
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any

from django import forms
from django.utils.datastructures import MultiValueDict
from django.utils.translation import gettext as _

from cards.toolkit.wording import labelled
from scoring.models import Entry
from scoring.notation import MAX_POINTS
from scoring.presentation import wording
from scoring.rules.pad import FIELD_OF_LINE, MAX_BUILDINGS, MAX_COUNTS, Pad
from scoring.rules.score import Line
from scoring.views import pad_cards
from scoring.views.pad_cards import CardLine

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


class Stepper(forms.TextInput):
    template_name = "scoring/_stepper_widget.html"


class EachCopyWidget(PointsWidget):
    """A stepper for each copy. Without JavaScript, which adds them as copies are counted, there are a few spare."""

    template_name = "scoring/_each_copy_widget.html"


class EachCopyField(forms.Field):
    def __init__(self, *, most: int, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.most = most

    def to_python(self, value: Any) -> list[int]:
        words = " ".join(map(str, value or ())).split()
        if not all(re.fullmatch("[0-9]{1,2}", word) and int(word) <= self.most for word in words):
            raise forms.ValidationError(_count_fault(self.most))
        return list(map(int, words))


def _count_fault(most: int) -> str:
    return _("il faut un nombre, de 0 à %(n)s, et non des points.") % {"n": most}


def six_lines(pad: Pad) -> dict[str, Any]:
    return {name: getattr(pad, name) for name in FIELD_OF_LINE.values()}


class PadForm(forms.Form):
    """`before` and `before_cards` are what the column showed, so that only what its user changed is written."""

    seen = forms.IntegerField(widget=forms.HiddenInput)
    before = forms.CharField(widget=forms.HiddenInput, required=False)
    before_cards = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, data: Any, *, entry: Entry, shown: Pad | None, lines: Sequence[CardLine] = ()) -> None:
        by_card = pad_cards.values_of(shown, lines)
        state = {"seen": entry.revision, "before": repr(shown), "before_cards": json.dumps(by_card)}
        initial = (six_lines(shown) if shown else {}) | by_card | state
        super().__init__(data, prefix=self.prefix_of(entry), initial=initial, auto_id=False)
        self.entry, self.lines = entry, lines
        for line, label in wording.line_names().items():
            name = FIELD_OF_LINE[line]
            if line is Line.BUILDINGS:
                widget = PointsWidget({"aria-label": f"{label} · {entry}"})
                self.fields[name] = PointsField(label=label, required=False, widget=widget)
            else:
                self.fields[name] = self._count_field(label, MAX_COUNTS[name])
        for each in lines:
            self.fields[each.name] = self._count_field(each.title, each.most, per_copy=each.kind == "each")
        self.stored = pad_cards.values_of(entry.community if isinstance(entry.community, Pad) else None, lines)
        # A script, or a page drawn before a card came into play, leaves its lines as they are.
        for name, value in self.stored.items():
            if self.is_bound and self.add_prefix(name) not in data:
                data.setlist(self.add_prefix(name), _words(value))

    def _count_field(self, label: str, most: int, *, per_copy: bool = False) -> forms.Field:
        attrs = {"aria-label": f"{label} · {self.entry}", "inputmode": "numeric", "enterkeyhint": "next"}
        attrs["data-most"] = str(most)
        if per_copy:
            return EachCopyField(most=most, label=label, required=False, widget=EachCopyWidget(attrs))
        return forms.IntegerField(
            label=label,
            required=False,
            min_value=0,
            max_value=most,
            widget=Stepper(attrs) if self.lines else forms.TextInput(attrs),
            error_messages=dict.fromkeys(["invalid", "min_value", "max_value"], _count_fault(most)),
        )

    @staticmethod
    def prefix_of(entry: Entry) -> str:
        return f"p{entry.pk}"

    def clean(self) -> None:
        if self.errors:
            return
        if self._shown_cards is not None and self._shown_cards.keys() != self.stored.keys():
            self._refuse_other_cards(self._shown_cards)
        elif (pad := self.pad()) and pad.built and pad.building_count > MAX_BUILDINGS:
            self.add_error("buildings", _("une communauté compte au plus %(n)s bâtiments.") % {"n": MAX_BUILDINGS})
        if not self.errors and self.pad():
            for name, fault in list(pad_cards.faults(self.cleaned_data, self.lines)):
                self.add_error(name, fault)

    def _refuse_other_cards(self, shown: dict[str, Any]) -> None:
        """The page had other lines than today's. Shown again, it has today's, and may be posted."""
        posted = {
            name: forms.SelectMultiple().value_from_datadict(self.data, MultiValueDict(), self.add_prefix(name))
            for name in shown
        }
        gone = (name for name in shown if name not in self.stored)
        if self.pad() != self.base() or any(list(filter(None, posted[name])) != _words(shown[name]) for name in gone):
            self.add_error(None, _("les cartes en jeu viennent de changer. Vérifiez les bâtiments, puis validez."))
            self.data[self.add_prefix("before_cards")] = json.dumps(self.base_cards())  # type: ignore[index]

    def pad(self) -> Pad | None:
        data = self.cleaned_data
        if all(data[name] in (None, (), []) for name in [*FIELD_OF_LINE.values(), *self.stored]):
            return None
        given = {name: data[name] for name in FIELD_OF_LINE.values() if data[name] is not None}
        return Pad(**given, **pad_cards.counted(data, self.lines))

    @cached_property
    def _shown_cards(self) -> dict[str, Any] | None:
        text = self.data.get(self.add_prefix("before_cards"), "") if self.is_bound else self.initial["before_cards"]
        try:
            shown = json.loads(text)
        except (ValueError, RecursionError):
            return None
        return shown if isinstance(shown, dict) else None

    def base_cards(self) -> dict[str, Any]:
        values = dict(self.stored)
        for name in values.keys() & (shown := self._shown_cards or {}).keys():
            with suppress(forms.ValidationError, TypeError):
                values[name] = self.fields[name].clean(shown[name])
        return values

    def base(self) -> Pad | None:
        if not (found := _BEFORE.fullmatch(self["before"].value() or "")):
            return None
        segments, sources, relics, inhabitants, buildings, junk = found.groups()
        points = tuple(map(int, re.findall("-?[0-9]+", buildings)))
        by_card = pad_cards.counted(self.base_cards(), self.lines)
        return Pad(int(segments), int(sources), int(relics), int(inhabitants), points, int(junk), **by_card)

    def was_touched(self) -> bool:
        return self.is_bound and (not self.is_valid() or self.pad() != self.base())

    def messages(self) -> list[str]:
        about_lines = [labelled(f"{self.entry} · {field.label}", error) for field in self for error in field.errors]
        return [*(labelled(self.entry, error) for error in self.non_field_errors()), *about_lines]


def _words(value: object) -> list[str]:
    return [str(each) for each in (value if isinstance(value, list) else [value]) if each is not None]
