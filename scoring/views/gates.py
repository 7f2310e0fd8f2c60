from typing import Any

from django.http import HttpResponse

from cards.toolkit.endpoints import Gate
from scoring.boxes import access


class BoxGate(Gate):
    """A view that used « Ma boîte » without an account leaves its cookie on the device."""

    def answer(self, admitted: tuple[Any, ...], result: Any) -> HttpResponse:
        return access.with_cookie(admitted[0], result)


WITH_BOX = BoxGate()
# The code of a sheet, or of a box, is far too long to guess.
ON_SHEET = BoxGate(short_code="")
