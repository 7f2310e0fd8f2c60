"""What players and games share: one name each, and the other spellings that lead to it."""

from collections.abc import Iterable
from typing import TypeVar

from django.utils.translation import gettext as _

from cards.toolkit.refusals import Conflict, Refusal
from cards.toolkit.text import clean_line, is_blank
from games.clubs.models import Named
from games.clubs.rules.names import name_key

N = TypeVar("N", bound=Named)


def by_spelling(items: Iterable[N]) -> dict[str, N]:
    """A present name wins over someone else's former one."""
    items = list(items)
    return {alias: item for item in items for alias in item.aliases} | {item.key: item for item in items}


def checked_name(typed: str, longest: int) -> str:
    name = clean_line(typed)
    if is_blank(name) or len(name) > longest:
        raise Refusal(_("Indiquez un nom de %(count)d caractères au plus.") % {"count": longest}, code="name")
    return name


def set_name(item: N, name: str, *, among: Iterable[N]) -> None:
    """The former spelling still leads here, so that old files keep matching."""
    key = name_key(name)
    if namesake := next((other for other in among if other.key == key and other.pk != item.pk), None):
        raise Conflict(_("Le nom « %(name)s » est déjà pris. Fusionnez les deux, ou précisez.") % {"name": namesake})
    item.aliases = sorted({*item.aliases, item.key} - {key})
    item.name, item.key = name, key


def inherit_spellings(kept: N, merged: N) -> None:
    kept.aliases = sorted({*kept.aliases, *merged.aliases, merged.key} - {kept.key})
