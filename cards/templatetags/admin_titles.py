import re

from django import template

register = template.Library()
BEFORE_A_VOWEL = re.compile(r"^(Ajout|Modification|Affichage) de (?=[aàâeéèêiîoôœuh])", re.IGNORECASE)


@register.filter
def elided(title: object) -> object:
    """Django puts a model's name after « de », whatever its first letter."""
    mended, count = BEFORE_A_VOWEL.subn(r"\1 d’", str(title))
    return mended if count else title
