"""Scoring a whole table, where some players painted a grid, some counted, and some have entered nothing yet."""

from collections.abc import Sequence

from scoring.rules.grid import Grid
from scoring.rules.pad import Pad
from scoring.rules.score import Score
from scoring.rules.scorer import score_table

Community = Grid | Pad | None


def score_all(communities: Sequence[Community]) -> list[Score | None]:
    grids = [community for community in communities if isinstance(community, Grid)]
    scores = iter(score_table(grids, unseen=len(communities) - len(grids)))
    return [
        next(scores) if isinstance(community, Grid) else community.score() if community else None
        for community in communities
    ]
