"""What a new sheet takes from an earlier one."""

from dataclasses import dataclass

from django.http import HttpRequest

from cards.buildings.card import Card
from scoring.boxes.selectors import Offer
from scoring.models import Sheet
from scoring.rules.grid import Grid


@dataclass(frozen=True)
class Again:
    """An earlier sheet, and its cards as they read today."""

    sheet: Sheet
    cards: tuple[Card, ...]

    @classmethod
    def of(cls, request: HttpRequest, sheet: Sheet | None) -> "Again | None":
        return cls(sheet, Offer.to(request, sheet).up_to_date(sheet.in_play)) if sheet else None

    @classmethod
    def named(cls, request: HttpRequest, code: str) -> "Again | None":
        is_code = code and code.isascii() and code.isprintable()
        return cls.of(request, Sheet.objects.filter(code=code).first() if is_code else None)

    @property
    def names(self) -> list[str]:
        return [entry.name for entry in self.sheet.entries.all()]

    @property
    def way(self) -> str:
        return "grids" if all(isinstance(entry.community, Grid) for entry in self.sheet.entries.all()) else "pad"
