from collections.abc import Callable
from enum import Enum, auto

from django.http import HttpRequest

from scoring.models import Sheet


class Standing(Enum):
    """What a visitor is to the club that a sheet counts for."""

    OUTSIDER = auto()
    MEMBER = auto()
    ORGANISER = auto()


Grant = Callable[[HttpRequest, Sheet], bool]
StandingFinder = Callable[[HttpRequest, Sheet], Standing | None]
edit_grants: list[Grant] = []
_standing_finders: list[StandingFinder] = []


def grants_edit(grant: Grant) -> Grant:
    """Lets a higher app say who else may correct a sheet, such as a club's organisers."""
    edit_grants.append(grant)
    return grant


def finds_standing(finder: StandingFinder) -> StandingFinder:
    _standing_finders.append(finder)
    return finder


def standing_of(request: HttpRequest, sheet: Sheet) -> Standing | None:
    """None for a sheet that counts for no club."""
    return next(filter(None, (find(request, sheet) for find in _standing_finders)), None)
