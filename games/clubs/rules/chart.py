"""Where a rating's curve and its grid go in a drawing."""

import math
from collections.abc import Sequence
from datetime import date
from itertools import groupby
from typing import NamedTuple

LEFT, RIGHT, TOP, BOTTOM = 30, 332, 10, 164
MOST_POINTS = 300


class Chart(NamedTuple):
    """Coordinates are text, so that no language writes them with a comma."""

    points: str
    area: str
    end: tuple[str, str]
    grid: list[tuple[str, int]]
    first_day: date
    last_day: date


def draw_curve(curve: Sequence[tuple[date, float]]) -> Chart | None:
    """Time runs along x. The plays of one day share that day's width."""
    if len(curve) < 2:
        return None
    moments = []
    for day, same_day in groupby(curve, lambda point: point[0]):
        ratings = [rating for _day, rating in same_day]
        moments += [(day.toordinal() + index / len(ratings), rating) for index, rating in enumerate(ratings)]
    low, high = min(rating for _day, rating in curve), max(rating for _day, rating in curve)
    step = next((step for step in (1, 2, 5, 10, 20) if high - low <= 4 * step), 50)
    floor = math.floor(low / step) * step
    ceiling = max(math.ceil(high / step) * step, floor + step)
    start, end = moments[0][0], moments[-1][0]

    def x(moment: float) -> str:
        return f"{LEFT + (RIGHT - LEFT) * (moment - start) / (end - start):.1f}"

    def y(rating: float) -> str:
        return f"{BOTTOM - (BOTTOM - TOP) * (rating - floor) / (ceiling - floor):.1f}"

    kept = [*moments[: -1 : math.ceil(len(moments) / MOST_POINTS)], moments[-1]]
    points = " ".join(f"{x(moment)},{y(rating)}" for moment, rating in kept)
    grid = [(y(value), value) for value in range(floor, ceiling + 1, step)]
    area = f"{LEFT},{BOTTOM} {points} {RIGHT},{BOTTOM}"
    return Chart(points, area, (x(end), y(moments[-1][1])), grid, curve[0][0], curve[-1][0])
