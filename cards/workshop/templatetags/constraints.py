from django import template

from cards.decks.constraint_checking import Check, check
from cards.decks.constraint_wording import short_label
from cards.decks.faces import Face

register = template.Library()


@register.simple_tag
def labelled_checks(face: Face | None, text: str | None) -> list[tuple[str, Check]]:
    if not face:
        return []
    checks = check(face.constraints, text or "", face.language)
    return [(short_label(each.name, each.target, face.text), each) for each in checks]
