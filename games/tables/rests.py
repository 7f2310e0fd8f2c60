"""When a table over days rests: its quiet nights, and the holiday that its players agree on."""

from datetime import date
from typing import NamedTuple

from django.utils import timezone

from games.models import Game
from games.tables import quiet

# A shorter clock is an hourglass that its player has just turned.
SHORTEST_MOVED = 3600


class Proposal(NamedTuple):
    back_on: date
    agreed: list[int]  # seat ids


def has_quiet_nights(game: Game) -> bool:
    return bool(game.options.get("quiet_nights"))


def proposal_of(game: Game) -> Proposal | None:
    """It lapses on its own date."""
    if not game.holiday_proposal:
        return None
    proposal = Proposal(date.fromisoformat(game.holiday_proposal["back_on"]), game.holiday_proposal["agreed"])
    return proposal if proposal.back_on > timezone.localdate() else None


def holiday_end(game: Game) -> float:
    return quiet.moment_of(game.back_on, quiet.MORNING, timezone.get_default_timezone()) if game.back_on else 0


def by_day(game: Game, deadline: float) -> float:
    return quiet.daytime_deadline(deadline, timezone.get_default_timezone()) if has_quiet_nights(game) else deadline


def rested_deadline(game: Game, deadline: float, seconds: float) -> float:
    """For a decision that is given `seconds`: it has them all again after a holiday."""
    return deadline if seconds < SHORTEST_MOVED else by_day(game, max(deadline, holiday_end(game) + seconds))


def time_to_tell(game: Game, moment: float) -> float:
    """The first moment, from this one on, at which a notice may leave."""
    moment = max(moment, holiday_end(game))
    return quiet.waking_time(moment, timezone.get_default_timezone()) if has_quiet_nights(game) else moment
