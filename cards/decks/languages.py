"""A table's languages, and which cards it can be dealt."""

from django.db import models
from django.db.models import Q
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from cards.decks.constraints import WORDED_CONSTRAINTS
from cards.decks.typed_cards import likeness
from cards.models import Card, Kind


class Language(models.TextChoices):
    FRENCH = "fr", _("Français")
    ENGLISH = "en", _("Anglais")
    BOTH = "both", _("Les deux : chacun la sienne")


ENGLISH_TO_REREAD = _(
    "Le français change, mais pas la version anglaise : relisez-la. "
    "D’ici là, la carte n’est pas tirée aux tables qui jouent dans les deux langues."
)
ENGLISH_MISSING = _("Sans « %(field)s », cette carte ne sera pas tirée en anglais.")
FORFEIT_IN_FRENCH_ONLY = Q(effect__has_key="task", task_en="")
IN_ENGLISH = ~Q(text_en="", description_en="") & ~FORFEIT_IN_FRENCH_ONLY
_IMPOSES, _IMPOSES_IN_ENGLISH = (
    Q(**{f"{field}__has_any_keys": WORDED_CONSTRAINTS}) for field in ("constraints", "constraints_en")
)
# Whatever its editor says, a card that imposes words in one language alone sets two tasks.
SAME_TASK = Q(same_task=True, english_outdated=False) & (
    _IMPOSES & _IMPOSES_IN_ENGLISH | ~_IMPOSES & ~_IMPOSES_IN_ENGLISH
)
DEALT: dict[str, Q] = {Language.FRENCH: Q(), Language.ENGLISH: IN_ENGLISH, Language.BOTH: IN_ENGLISH & SAME_TASK}


def readers_version(table_language: str) -> str:
    """`fr` or `en`: at a table that plays in both, the language of the page or of the API's answer."""
    return page_language() if table_language == Language.BOTH else table_language


def page_language() -> str:
    return "en" if get_language() == "en" else "fr"


def missing_english(card: Card) -> str:
    """The field that an English version which was begun still needs, if any."""
    is_begun = any((card.title_en, card.text_en, card.task_en, card.constraints_en))
    if card.english or not is_begun:
        return ""
    return "description_en" if card.deck.kind == Kind.IMAGE else "task_en" if card.text_en else "text_en"


def leaves_english_behind(before: Card, after: Card) -> bool:
    """Whether, after this edit, a DÉFI's English is older than its French, and so may set another task."""
    if after.deck.kind != Kind.DEFI or not after.text_en or _english_task(before) != _english_task(after):
        return False
    return before.english_outdated or _french_task(before) != _french_task(after)


def _french_task(card: Card) -> object:
    """Counts are part of it: the English text spells them out too."""
    return likeness(card.text), card.constraints


def _english_task(card: Card) -> object:
    return card.text_en, card.constraints_en, card.same_task
