"""Scoring a whole table, where some players painted a grid, some counted, and some have entered nothing yet."""

from collections.abc import Sequence

from scoring.rules.grid import Grid
from scoring.rules.pad import Pad
from scoring.rules.score import Score
from scoring.rules.scorer import score_survey
from scoring.rules.survey import Survey

Community = Grid | Pad | None


def score_all(communities: Sequence[Community]) -> list[Score | None]:
    players = [Survey(community) if isinstance(community, Grid) else community for community in communities]
    unseen = sum(player is None for player in players)
    scores: list[Score | None] = []
    for seat, player in enumerate(players):
        rivals = [rival for other, rival in enumerate(players) if rival and other != seat]
        if isinstance(player, Survey):
            scores.append(score_survey(player, rivals, unseen))
        else:
            scores.append(player.score(rivals, unseen) if player else None)
    return scores
