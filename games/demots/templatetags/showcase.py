from django import template
from django.utils import timezone

from cards.models import Card
from cards.starter.art.credit import CREDIT

register = template.Library()
SHOWN = 3


@register.simple_tag
def cards_of_the_day() -> list[Card]:
    """Only our own drawings: an editor's photos are not for the home page."""
    drawn = Card.objects.filter(deck__is_default=True, is_active=True, credit=CREDIT, picture__extension="svg")
    spacing = drawn.count() // SHOWN
    if not spacing:
        return []
    first = timezone.localdate().toordinal() % spacing
    chosen = list(drawn.order_by("pk").values_list("pk", flat=True))[first::spacing][:SHOWN]
    return list(drawn.filter(pk__in=chosen).select_related("picture"))


@register.simple_tag
def drawings_credit() -> str:
    return CREDIT
