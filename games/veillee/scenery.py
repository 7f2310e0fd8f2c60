"""Where things stand in the veillée's pictures."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from games.models import Seat

# With these steps each new lantern finds an empty patch of sky. A drift keeps a crowd of them from lining up.
ACROSS, UP, DRIFT = 0.7548776662, 0.5698402910, 38
FIRE = 320
MOST_CROWNED, MOST_SEATED = 4, 10


class Lantern(NamedTuple):
    x: int
    y: int
    size: int


class Place(NamedTuple):
    seat: Seat
    x: int
    size: int
    is_crowned: bool


def lanterns(lit: int, total: int) -> list[Lantern]:
    """In a sky of 1600 by 900. The fewer the writers, the larger their lanterns."""
    largest = 64 if total <= 12 else 46 if total <= 40 else 32
    drift = Random(0).randint
    return [
        Lantern(
            round(50 + 1460 * (n * ACROSS % 1)) + drift(-DRIFT, DRIFT),
            round(50 + 550 * (n * UP % 1)) + drift(-DRIFT, DRIFT),
            largest - n % 4 * largest // 7,
        )
        for n in range(1, lit + 1)
    ]


def fireside(winners: Sequence[Seat], players: Sequence[Seat]) -> list[Place]:
    """Winners sit nearest the fire. The others follow in the order in which they came, which ranks nobody."""
    crowned = winners[:MOST_CROWNED]
    seated = [*crowned, *(seat for seat in players if seat not in crowned)][:MOST_SEATED]
    places, reach = [], [52, 52]
    for order, seat in enumerate(seated):
        side, size = order % 2, 76 if seat in crowned else 42
        left = FIRE + reach[side] if side else FIRE - reach[side] - size
        reach[side] += size - 2
        places.append(Place(seat, left, size, seat in winners))
    return places
