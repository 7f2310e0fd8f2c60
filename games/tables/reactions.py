"""What listeners send while a text is read. A game's row holds those of one reading, and the next replaces them."""

from dataclasses import dataclass, field
from typing import Any

from django.utils.translation import gettext_lazy as _

KINDS = {"laugh": _("Ha ha !"), "bravo": _("Bravo !"), "love": _("J’adore !"), "wow": _("Waouh !")}
MOST_FROM_A_SEAT = 5
MOST_SHOWN = 8


@dataclass(frozen=True)
class Reactions:
    count: int = 0  # since the game began, so that it numbers them and never goes back
    moment: str = ""
    latest: list[str] = field(default_factory=list)
    spent: dict[str, int] = field(default_factory=dict)  # by seat id; it never leaves the server

    def during(self, moment: str) -> "Reactions":
        return self if moment == self.moment else Reactions(self.count, moment)

    def left_to(self, seat_id: int) -> int:
        return MOST_FROM_A_SEAT - self.spent.get(str(seat_id), 0)

    def adding(self, kind: str, seat_id: int) -> "Reactions":
        spent = self.spent | {str(seat_id): self.spent.get(str(seat_id), 0) + 1}
        return Reactions(self.count + 1, self.moment, [*self.latest, kind][-MOST_SHOWN:], spent)

    @property
    def stored(self) -> dict[str, Any]:
        return dict(vars(self))

    @property
    def told(self) -> str:
        """All that a page hears: the number of the last one, then the latest, oldest first."""
        return " ".join([str(self.count), *self.latest])

    @property
    def shown(self) -> list[tuple[str, Any]]:
        return [(kind, KINDS[kind]) for kind in self.latest]
