from django import template

from games.veillee import page, selectors

register = template.Library()
register.filter(page.desk_note)
register.filter(selectors.programme)
register.filter(selectors.is_signed)
