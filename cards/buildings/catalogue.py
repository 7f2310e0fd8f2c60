"""The site's listed cards by name, for scoring. Through the ORM, reading them cost more than the whole request."""

import json
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from django.db import connection

from cards.buildings.card import Card, Colour
from cards.buildings.models import Building

Catalogue = Mapping[tuple[str, Colour], Card]

COLUMNS = ("key", "name", "folded_name", "shape", "supply_2", "supply_3", "supply_4", "unofficial", "violet", "orange")
QUERY = "SELECT {} FROM buildings_building WHERE listed".format(", ".join(f'"{column}"' for column in COLUMNS))


def listed_cards() -> Catalogue:
    """By folded name and side. The rows are read each time, so an edit counts at once in every process."""
    with connection.cursor() as cursor:
        cursor.execute(QUERY)
        return _decoded(tuple(cursor.fetchall()))


@lru_cache(maxsize=2)
def _decoded(rows: tuple[tuple[Any, ...], ...]) -> Catalogue:
    cards: dict[tuple[str, Colour], Card] = {}
    for *plain, violet, orange in rows:
        building = Building(
            **dict(zip(COLUMNS, plain, strict=False)), violet=json.loads(violet), orange=json.loads(orange)
        )
        cards |= {(building.folded_name, card.colour): card for card in building.cards()}
    return cards
