from fractions import Fraction

from django import template
from django.utils.formats import number_format

from games.clubs import wording
from games.clubs.rules.points import POINT
from games.models import Colour

register = template.Library()
register.filter("figure", wording.number)
register.filter("rules", wording.rules_of)


@register.filter
def hundredths(value: int) -> str:
    return wording.number(value / POINT)


@register.filter
def exact(value: Fraction) -> str:
    return wording.number(float(value))


@register.filter
def rating(value: float | None) -> str:
    return "–" if value is None else number_format(f"{round(value, 1) + 0:.1f}", 1).replace("-", "−")


@register.filter
def signed(value: float) -> str:
    return ("+" if round(value, 1) >= 0 else "") + rating(value)


@register.filter
def pawn_colour(player_id: int) -> str:
    return Colour.values[player_id % len(Colour)]


@register.filter
def initial(name: str) -> str:
    return next((letter.upper() for letter in name if letter.isalnum()), "•")
