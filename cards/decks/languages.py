"""A table's languages, and which cards it can be dealt."""

from django.db import models
from django.db.models import Q
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from cards.decks.constraints import WORDED_CONSTRAINTS


class Language(models.TextChoices):
    FRENCH = "fr", _("Français")
    ENGLISH = "en", _("Anglais")
    BOTH = "both", _("Les deux : chacun la sienne")


FORFEIT_IN_FRENCH_ONLY = Q(effect__has_key="task", task_en="")
IN_ENGLISH = ~Q(text_en="", description_en="") & ~FORFEIT_IN_FRENCH_ONLY
_IMPOSES, _IMPOSES_IN_ENGLISH = (
    Q(**{f"{field}__has_any_keys": WORDED_CONSTRAINTS}) for field in ("constraints", "constraints_en")
)
# Whatever its editor says, a card that imposes words in one language alone sets two tasks.
SAME_TASK = Q(same_task=True) & (_IMPOSES & _IMPOSES_IN_ENGLISH | ~_IMPOSES & ~_IMPOSES_IN_ENGLISH)
DEALT: dict[str, Q] = {Language.FRENCH: Q(), Language.ENGLISH: IN_ENGLISH, Language.BOTH: IN_ENGLISH & SAME_TASK}


def readers_version(table_language: str) -> str:
    """`fr` or `en`: at a table that plays in both, the language of the page or of the API's answer."""
    if table_language != Language.BOTH:
        return table_language
    return "en" if get_language() == "en" else "fr"
