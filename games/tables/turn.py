"""One person's turn at a shared device: one decision of one seat. The device's cookie is all there is of it."""

import re
from typing import NamedTuple

from django.http import HttpRequest

COOKIE = "turn"


class Turn(NamedTuple):
    seat_id: int
    page: str  # marks the drafts typed during this turn, which are the only ones that it may show
    decision: str

    def __str__(self) -> str:
        return f"{self.seat_id}.{self.page}.{self.decision}"


def turn_in(request: HttpRequest) -> Turn | None:
    parts = re.fullmatch(r"([0-9]{1,15})\.([0-9a-f]{16})\.(.{1,60})", request.COOKIES.get(COOKIE, ""))
    return Turn(int(parts[1]), parts[2], parts[3]) if parts else None
