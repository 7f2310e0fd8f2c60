from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from openskill.models import BradleyTerryFull

from games.clubs.rules.results import Result

# PlackettLuce, the library's usual model, gives tied players different ratings.
MODEL = BradleyTerryFull()
# The model sees a duel in each pair of sides: one large play would settle a rating for good.
FULL_TABLE = 8
# Reached after about 11 duels, or 4 plays at a table of 4.
SETTLED_SIGMA = 6.2


class Skill(NamedTuple):
    mu: float = MODEL.mu
    sigma: float = MODEL.sigma

    @property
    def rating(self) -> float:
        """What the player is almost surely worth: 0 for a newcomer."""
        return self.mu - 3 * self.sigma

    @property
    def is_provisional(self) -> bool:
        """Below 0, the doubt outweighs the estimate."""
        return self.sigma > SETTLED_SIGMA or self.rating < 0


def skills_after(result: Result, before: Mapping[int, Skill]) -> dict[int, Skill]:
    """The new skills of a contest's players. An anonymous guest is a newcomer each time."""
    seats = [
        (side[0].place, sorted((before.get(line.player or 0, Skill()), line.player or 0) for line in side))
        for side in result.sides
    ]
    # Sums of floats depend on their order: equals must stand side by side to stay exactly equal.
    seats.sort(key=lambda side: (side[0], [skill for skill, _player in side[1]]))
    weight = min(1, (FULL_TABLE - 1) / max(1, len(seats) - 1))
    rated = _model(weight).rate(
        [[MODEL.rating(*skill) for skill, _player in team] for _place, team in seats],
        ranks=[place for place, _team in seats],
    )
    return {
        player: Skill(new.mu if weight == 1 else skill.mu + weight * (new.mu - skill.mu), new.sigma)
        for (_place, team), ratings in zip(seats, rated, strict=True)
        for (skill, player), new in zip(team, ratings, strict=True)
        if player
    }


@cache
def _model(weight: float) -> BradleyTerryFull:
    """Gamma scales how much certainty each duel brings."""
    return MODEL if weight == 1 else BradleyTerryFull(gamma=lambda *duel: weight * MODEL.gamma(*duel))
