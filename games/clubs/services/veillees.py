"""A club's veillées: for its roster at once, or every week by themselves."""

import logging
from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from cards.toolkit.refusals import Refusal
from games.accounts.models import Guest
from games.clubs.models import Club, Player, WeeklyVeillee
from games.clubs.rules import weeks
from games.clubs.selectors.veillees import VEILLEE
from games.clubs.services import badges, tables
from games.clubs.services.locking import lock
from games.models import Game, Pace, Seat
from games.tables.kinds import KINDS
from games.tables.services import hosting

logger = logging.getLogger(__name__)


@transaction.atomic
def open_veillee(
    *,
    club: Club,
    pace: str,
    options: Mapping[str, Any],
    players: Sequence[Player],
    host: Player | None = None,
    host_name: str = "",
    guest: Guest | None = None,
    counts: bool = False,
    start: bool = True,
) -> Seat:
    """Return the host's seat. Every other is opened by its player's badge or account, or by picking its name."""
    seat = tables.open_table(
        club=club,
        kind=VEILLEE,
        pace=pace,
        options=options,
        players=players,
        host=host,
        host_name=host_name,
        guest=guest,
        counts=counts,
    )
    seat.game.seats.filter(reserved=True).update(by_name=True)
    badges.hand_out_seats(club, seat.game)
    if start:
        hosting.use_power(code=seat.game.code, seat_id=seat.pk, act="start")
    return seat


@transaction.atomic
def save_schedule(*, schedule: WeeklyVeillee) -> None:
    lock(schedule.club)
    stored = WeeklyVeillee.objects.filter(club=schedule.club).first()
    is_moved = not stored or (stored.weekday, stored.time) != (schedule.weekday, schedule.time)
    schedule.pk, schedule.problem = stored.pk if stored else None, ""
    schedule.next_at = stored.next_at if stored and not is_moved else _next_opening(schedule)
    schedule.save()


def stop_schedule(*, club: Club) -> None:
    WeeklyVeillee.objects.filter(club=club).delete()


def open_due_veillees() -> None:
    for schedule in WeeklyVeillee.objects.filter(next_at__lte=timezone.now()).select_related("club"):
        try:
            open_weekly(schedule)
        except Exception:
            logger.exception("A weekly veillée could not be opened")


@transaction.atomic
def open_weekly(due: WeeklyVeillee) -> Game | None:
    """Whoever moves `next_at` on opens it, so that several servers open one veillée."""
    lock(due.club)
    if not (schedule := WeeklyVeillee.objects.filter(pk=due.pk, next_at=due.next_at).first()):
        return None
    # After an outage, it still ends at its usual time.
    seconds_left = schedule.writing_days * weeks.DAY - (timezone.now() - schedule.next_at).total_seconds()
    schedule.next_at, schedule.problem, game = _next_opening(schedule), "", None
    prompt, *later = schedule.prompts.splitlines() or [""]
    try:
        if seconds_left < schedule.writing_days * weeks.DAY / 2:
            raise Refusal(_("Le site était arrêté."))
        game = _open_for_the_week(schedule, prompt, round(seconds_left))
        schedule.prompts = "\n".join(later)
    except Refusal as refusal:
        schedule.problem = str(refusal)
    schedule.save()
    return game


def _open_for_the_week(schedule: WeeklyVeillee, prompt: str, seconds: int) -> Game:
    club, vote_seconds = schedule.club, weeks.seconds_for_each_vote(schedule.writing_days)
    options = KINDS[VEILLEE].options_form.default_options(Pace.ASYNC, rounds=1, prompt=prompt)
    options |= {"hourglass": seconds, "decision_seconds": vote_seconds, "vote": schedule.vote}
    players = list(club.players.filter(is_active=True))
    host = open_veillee(
        club=club, pace=Pace.ASYNC, options=options, players=players, host_name=club.name, counts=schedule.counts
    )
    club.tables.filter(game=host.game).update(weekly=True)
    return host.game


def _next_opening(schedule: WeeklyVeillee) -> datetime:
    return weeks.next_opening(timezone.now(), schedule.weekday, schedule.time, timezone.get_default_timezone())
