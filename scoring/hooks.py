from collections.abc import Callable

from django.http import HttpRequest

from scoring.models import Sheet

Grant = Callable[[HttpRequest, Sheet], bool]
edit_grants: list[Grant] = []


def grants_edit(grant: Grant) -> Grant:
    """Lets a higher app say who else may correct a sheet, such as a club's organisers."""
    edit_grants.append(grant)
    return grant
