from django import template
from django.utils.text import get_text_list
from django.utils.translation import gettext as _

from games.models import Seat
from games.veillee import page, selectors

register = template.Library()
register.filter(page.desk_note)
register.filter(selectors.programme)
register.filter(selectors.is_signed)


@register.filter
def listed(seats: list[Seat]) -> str:
    return get_text_list([str(seat) for seat in seats], _("et"))
