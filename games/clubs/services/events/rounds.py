"""Drawing a tournament's rounds, taking one back, and a round's clock."""

import secrets
from datetime import date, timedelta
from fractions import Fraction
from typing import NamedTuple

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from cards.toolkit.refusals import Conflict
from games.clubs.models import Event, EventTable, Presence, Round, System
from games.clubs.rules.tournaments.pairing import Pairing, all_against_all, swiss_round
from games.clubs.selectors.events import Progress, smallest_table
from games.clubs.services.events.entrants import require_open
from games.clubs.services.events.locking import lock_event

ATTEMPTS = 3
LONGEST_CLOCK = 600


class Situation(NamedTuple):
    """All that the next round depends on."""

    points: list[tuple[int, Fraction]]  # of those present, from first to last
    field: list[int]
    earlier: list[Pairing]
    size: int
    smallest: int
    system: str
    round_count: int
    is_final: bool


def draw_next_round(*, event: Event, after: int | None = None) -> Round:
    """`after` is the number of rounds that the caller has seen: asked twice, it returns the round already drawn."""
    for _attempt in range(ATTEMPTS):
        progress = Progress(event)
        if after is not None and 0 <= after < len(progress.rounds):
            return progress.rounds[after].round
        # Outside the lock: pairing a full hall takes a moment, and games must not wait for it.
        situation = _situation(progress)
        pairing = _pair(situation)
        with transaction.atomic():
            progress = lock_event(event)
            if len(progress.rounds) == len(situation.earlier) and _situation(progress) == situation:
                return add_round(event=event, pairing=pairing, is_final=situation.is_final)
    raise Conflict(_("Le tournoi a changé pendant le tirage. Recommencez."))


def add_round(*, event: Event, pairing: Pairing, day: date | None = None, is_final: bool = False) -> Round:
    """The club must be locked."""
    drawn = event.rounds.create(
        club=event.club,
        number=event.rounds.count() + 1,
        day=day or timezone.localdate(),
        title=event.title,
        table_size=event.table_size,
        is_final=is_final,
    )
    seat_round(drawn, pairing)
    return drawn


def seat_round(drawn: Round, pairing: Pairing) -> None:
    numbers = range(1, len(pairing.tables) + 1)
    tables = EventTable.objects.bulk_create(EventTable(night=drawn, number=number) for number in numbers)
    seat = EventTable.players.through
    seat.objects.bulk_create(
        seat(nighttable_id=table.pk, player_id=player)
        for table, players in zip(tables, pairing.tables, strict=True)
        for player in players
    )
    drawn.byes.set(pairing.byes)


@transaction.atomic
def cancel_round(*, event: Event, number: int) -> None:
    """Only the latest, while none of its tables has started."""
    rounds = lock_event(event).rounds
    if not rounds or number > len(rounds):
        return
    if number < len(rounds) or rounds[-1].is_started:
        raise Conflict(_("Ce tour a commencé : il ne peut plus être annulé."))
    rounds[-1].round.delete()
    if number == 1:
        event.entrants.filter(presence=Presence.LEFT).delete()


@transaction.atomic
def set_clock(*, event: Event, minutes: int) -> None:
    """The round under way ends in that many minutes; 0 removes its clock."""
    if not (current := lock_event(event).current):
        raise Conflict(_("Les tables ne sont pas encore formées."))
    ends_at = timezone.now() + timedelta(minutes=minutes) if minutes else None
    Round.objects.filter(pk=current.round.pk).update(ends_at=ends_at)


def _situation(progress: Progress) -> Situation:
    event = progress.event
    if progress.is_fully_drawn:
        raise Conflict(_("Le dernier tour est déjà lancé."), code="last_round")
    require_open(progress)
    if late := progress.unfinished:
        tables = [state.table.number for state in late.missing or late.disputed]
        where = {"round": late.round.number, "tables": ", ".join(map(str, tables))}
        if late.missing:
            reason = ngettext(
                "Tour %(round)d : il manque le résultat de la table %(tables)s.",
                "Tour %(round)d : il manque les résultats des tables %(tables)s.",
                len(tables),
            )
            raise Conflict(reason % where, code="result_missing")
        raise Conflict(_("Tour %(round)d : un désaccord reste à trancher (table %(tables)s).") % where, code="disputed")
    points = [(row.player.pk, row.standing.points) for row in progress.standings if not row.has_left]
    if len(points) < (smallest := smallest_table(event.title, event.table_size)):
        raise Conflict(_("Il faut au moins %(count)d joueurs présents.") % {"count": smallest}, code="too_few")
    return Situation(
        points=points,
        field=[player.pk for player in progress.field],
        earlier=[each.pairing for each in progress.rounds],
        size=event.table_size,
        smallest=smallest,
        system=event.system,
        round_count=progress.round_count,
        is_final=progress.final_is_next,
    )


def _pair(now: Situation) -> Pairing:
    points = dict(now.points)
    if now.is_final:
        return Pairing([list(points)[: now.size]], [])
    if now.system == System.ALL:
        planned = all_against_all(now.field)[len(now.earlier)]
        staying = [[player for player in table if player in points] for table in (*planned.tables, planned.byes)]
        return Pairing([pair for pair in staying if len(pair) == 2], [each[0] for each in staying if len(each) == 1])
    after = now.round_count - len(now.earlier) - 1
    seed = secrets.randbits(32)
    return swiss_round(points, now.earlier, size=now.size, smallest=now.smallest, rounds_after=after, seed=seed)
