from collections.abc import Mapping
from typing import NamedTuple

from openskill.models import BradleyTerryFull

from games.clubs.rules.results import Result

# PlackettLuce, the library's usual model, gives tied players different ratings.
MODEL = BradleyTerryFull()


class Skill(NamedTuple):
    mu: float = MODEL.mu
    sigma: float = MODEL.sigma

    @property
    def rating(self) -> float:
        """What the player is almost surely worth: 0 for a newcomer."""
        return self.mu - 3 * self.sigma


def skills_after(result: Result, before: Mapping[int, Skill]) -> dict[int, Skill]:
    """The new skills of a contest's players. An anonymous guest is a newcomer each time."""
    seats = [
        (side[0].place, sorted((before.get(line.player or 0, Skill()), line.player or 0) for line in side))
        for side in result.sides
    ]
    # Sums of floats depend on their order: equals must stand side by side to stay exactly equal.
    seats.sort(key=lambda side: (side[0], [skill for skill, _player in side[1]]))
    rated = MODEL.rate(
        [[MODEL.rating(*skill) for skill, _player in team] for _place, team in seats],
        ranks=[place for place, _team in seats],
    )
    return {
        player: Skill(new.mu, new.sigma)
        for (_place, team), ratings in zip(seats, rated, strict=True)
        for (_skill, player), new in zip(team, ratings, strict=True)
        if player
    }
