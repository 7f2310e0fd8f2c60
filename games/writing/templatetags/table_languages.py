from django import template

from games.writing.content import language_of, language_shortages

register = template.Library()
register.filter(language_of)
register.filter(language_shortages)
