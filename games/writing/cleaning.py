"""What a writer's form sends, made fit to keep."""

from collections.abc import Mapping
from hashlib import blake2b
from typing import Any

from django.utils.translation import gettext as _

from cards.toolkit.refusals import Refusal
from cards.toolkit.text import clean_text, is_blank
from games.tables.services.playing import LONGEST_TYPED
from games.writing.models import LONGEST_TEXT


def cleaned(typed: str) -> str:
    return clean_text(typed[:LONGEST_TYPED])


def tidy(typed: str) -> str:
    text = cleaned(typed)
    return "" if is_blank(text) else text.rstrip().lstrip("\n")


def checked_body(typed: Any) -> str:
    if not isinstance(typed, str):
        raise Refusal(_("« text » doit être une chaîne de caractères."), code="malformed")
    if len(typed) > LONGEST_TYPED or len(body := tidy(typed)) > LONGEST_TEXT:
        reason = _("Votre texte compte %(length)d caractères, pour %(limit)d au plus. Raccourcissez-le un peu.")
        length = len(typed if len(typed) > LONGEST_TYPED else body)
        raise Refusal(reason % {"length": length, "limit": LONGEST_TEXT}, code="too_long")
    return body


def page_of(form: Mapping[str, Any]) -> str:
    """Tells one showing of the desk from another. Without JavaScript, its CSRF token does: no two are alike."""
    mark = str(form.get("desk") or form.get("csrfmiddlewaretoken") or "")
    return mark and blake2b(mark.encode(errors="replace"), digest_size=8).hexdigest()
