import re
from typing import Any

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator
from django.utils.translation import gettext_lazy as _

from games.clubs.rules.dates import FIRST_DAY, LAST_DAY
from games.clubs.rules.points import POINT
from games.clubs.rules.scores import read_score
from games.clubs.wording import number

MOST_POINTS = 1000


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
