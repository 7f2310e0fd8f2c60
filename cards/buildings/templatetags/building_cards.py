from django import template

from cards.buildings import wording

register = template.Library()
register.filter(wording.rule_sentence)
register.filter(wording.power_sentence)
register.filter(wording.card_title)
register.filter(wording.side_name)
register.filter(wording.signed)
