"""Points are counted in hundredths, so that a sum is exact in any order."""

from dataclasses import dataclass

from games.clubs.rules.results import Line, Result

POINT = 100


@dataclass(frozen=True)
class Scale:
    """By default a play gives 1 point, plus 1 for each opponent beaten and ½ for each one tied."""

    per_play: int = POINT
    per_beaten: int = POINT
    per_tied: int = POINT // 2
    by_place: tuple[int, ...] = ()


def points_for(result: Result, line: Line, scale: Scale) -> int:
    """Teammates are not opponents. Sides that tie share equally the points of the places they cover."""
    if not result.is_contest:
        return 0
    places = [opponent.place for opponent in result.opponents_of(line)]
    points = scale.per_play + scale.per_tied * places.count(line.place)
    points += scale.per_beaten * sum(place > line.place for place in places)
    if scale.by_place:
        sides = sorted(side[0].place for side in result.sides)
        ahead, tied = sides.index(line.place), sides.count(line.place)
        points += round(sum(scale.by_place[ahead : ahead + tied]) / tied)
    return points
