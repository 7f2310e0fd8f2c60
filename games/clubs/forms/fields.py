import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import transaction
from django.db.models import Model
from django.http import HttpRequest, QueryDict
from django.utils.translation import gettext_lazy as _

from cards.toolkit.refusals import Refusal
from cards.toolkit.text import clean_line, clean_text, is_blank
from games.clubs.rules.dates import FIRST_DAY, LAST_DAY
from games.clubs.rules.points import POINT
from games.clubs.rules.scores import read_score
from games.clubs.wording import number

MOST_POINTS = 1000


def posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


@contextmanager
def refusals_in(form: forms.BaseForm) -> Iterator[None]:
    """A service's refusal becomes the form's error, and what was typed stays."""
    try:
        yield
    except Refusal as refusal:
        form.add_error(None, [fault.message for fault in refusal.faults])


@contextmanager
def saving(form: forms.BaseForm) -> Iterator[None]:
    """All or nothing."""
    with refusals_in(form), transaction.atomic():
        yield


class LineField(forms.CharField):
    def to_python(self, value: Any) -> str:
        line = clean_line(super().to_python(value) or "")
        return "" if is_blank(line) else line


class ParagraphsField(forms.CharField):
    def to_python(self, value: Any) -> str:
        return clean_text(super().to_python(value) or "")


class DayField(forms.DateField):
    widget = forms.DateInput({"type": "date"}, format="%Y-%m-%d")
    default_validators = [MinValueValidator(FIRST_DAY), MaxValueValidator(LAST_DAY)]


class PointsField(forms.Field):
    """Typed in points, with a comma or a full stop; held in hundredths."""

    widget = forms.TextInput({"inputmode": "decimal"})

    def prepare_value(self, value: Any) -> Any:
        return number(value / POINT) if isinstance(value, int) else value

    def clean(self, value: Any) -> int:
        typed = (self.prepare_value(value) or "").strip() or "0"
        # "10-6-3" is a list of points, not a subtraction.
        points = None if re.search(r"\d\s*[-+−–]", typed) else read_score(typed)
        if points is None or abs(points) > MOST_POINTS:
            raise forms.ValidationError(_("Écrivez un nombre de points, 1 000 au plus, comme 3 ou 0,5."))
        return round(points * POINT)


class ByIdMixin:
    """Choices are loaded once and matched as text, so that no typed value reaches the database."""

    def offer(self, items: list[Any], blank: object = None) -> None:
        self.items: dict[str, Model] = {str(item.pk): item for item in items}
        self.choices = [*([("", blank)] if blank else []), *((key, str(item)) for key, item in self.items.items())]


class OneField(ByIdMixin, forms.ChoiceField):  # type: ignore[misc]
    def clean(self, value: Any) -> Any:
        return self.items.get(super().clean(value))


class SeveralField(ByIdMixin, forms.MultipleChoiceField):  # type: ignore[misc]
    widget = forms.CheckboxSelectMultiple({"class": "name-chips"})

    def clean(self, value: Any) -> list[Any]:
        return [self.items[key] for key in dict.fromkeys(super().clean(value))]


def offer(form: forms.BaseForm, name: str, items: Any, blank: object = None) -> None:
    field = form.fields[name]
    assert isinstance(field, ByIdMixin)
    field.offer(list(items), blank)
