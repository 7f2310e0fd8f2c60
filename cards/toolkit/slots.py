"""Named places in a lower app's templates, which a higher app fills.

The template's app declares each one, with its arguments, in `AppConfig.slots`; `slot_checks` holds everyone to that.
"""

from collections import defaultdict
from collections.abc import Callable

from django.utils.safestring import SafeString, mark_safe

Filler = Callable[..., str]
FILLERS: dict[str, list[Filler]] = defaultdict(list)


def fills(slot: str) -> Callable[[Filler], Filler]:
    """The function gets `request` and the slot's keyword arguments, and returns HTML that is already escaped."""

    def register(filler: Filler) -> Filler:
        FILLERS[slot].append(filler)
        return filler

    return register


def render_slot(slot: str, /, **arguments: object) -> SafeString:
    return mark_safe("".join(filler(**arguments) for filler in FILLERS.get(slot, ())))
