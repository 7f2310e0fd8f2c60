"""A season of fixtures: all its matchdays at once."""

import math
from collections.abc import Sequence
from fractions import Fraction
from itertools import cycle, islice

from games.clubs.rules.tournaments.pairing import SECONDS, Pairing, all_against_all, swiss_round

SECONDS_IN_ALL = 4


def matchdays_to_meet(players: int, size: int) -> int:
    """As many as give each player the opponents to meet everyone once."""
    return players - 1 + players % 2 if size == 2 else math.ceil((players - 1) / (size - 1))


def draw_season(players: Sequence[int], *, size: int, smallest: int, matchdays: int, seed: int = 0) -> list[Pairing]:
    """Pairs all meet before any meets again. Larger tables have the fewest second meetings, day after day."""
    if size == 2:
        return list(islice(cycle(all_against_all(players)), matchdays))
    level, seconds = dict.fromkeys(players, Fraction(0)), min(SECONDS, SECONDS_IN_ALL / matchdays)
    season: list[Pairing] = []
    for number in range(matchdays):
        season.append(swiss_round(level, season, size=size, smallest=smallest, seed=seed + number, seconds=seconds))
    return season
