from django import template

from cards.boards.wording import street_language

register = template.Library()
register.filter(street_language)
