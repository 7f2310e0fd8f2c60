"""A season of fixtures: its draw, its dates, and the places that latecomers take."""

import secrets
from datetime import date, timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from cards.toolkit.refusals import Conflict, Refusal
from games.clubs.models import Event, Player
from games.clubs.rules.tournaments.seasons import draw_season, matchdays_to_meet
from games.clubs.selectors.events import Progress, smallest_table
from games.clubs.services.events import entrants, planning, rounds
from games.clubs.services.events.locking import lock_event

LONGEST_DELAY = timedelta(days=366)


def draw_matchdays(*, event: Event) -> None:
    """Among those present. Asked twice, it draws once."""
    progress = Progress(event)
    players, size = [player.pk for player in progress.present], event.table_size
    if len(players) < (smallest := smallest_table(event.title, size)):
        raise Conflict(_("Il faut au moins %(count)d joueurs présents.") % {"count": smallest}, code="too_few")
    count = event.round_count or min(matchdays_to_meet(len(players), size), planning.MOST_ROUNDS)
    drawn_for = (set(players), size, event.title_id, event.round_count)
    secrets.SystemRandom().shuffle(players)
    # Outside the lock: it takes a moment, and games must not wait for it.
    season = draw_season(players, size=size, smallest=smallest, matchdays=count, seed=secrets.randbits(32))
    with transaction.atomic():
        progress = lock_event(event)
        if progress.rounds:
            return
        if drawn_for != ({p.pk for p in progress.present}, event.table_size, event.title_id, event.round_count):
            raise Conflict(_("Le tournoi a changé pendant le tirage. Recommencez."))
        event.day, event.round_count = max(event.day, timezone.localdate()), count
        event.save(update_fields=["day", "round_count"])
        for number, pairing in enumerate(season):
            rounds.add_round(event=event, pairing=pairing, day=event.day + timedelta(days=number * event.days_apart))


@transaction.atomic
def move_matchday(*, event: Event, number: int, day: date) -> None:
    """Those after it move by as many days."""
    matchdays = [each.round for each in lock_event(event).rounds]
    if not (moved := matchdays[number - 1 :]) or moved[0].is_opened:
        raise Conflict(_("Cette journée a commencé : sa date ne change plus."))
    earliest = max([timezone.localdate(), *(each.day + timedelta(days=1) for each in matchdays[: number - 1])])
    if not earliest <= day <= earliest + LONGEST_DELAY:
        raise Refusal(_("Choisissez une date à venir, après la journée précédente et à moins d’un an d’elle."))
    shift = day - moved[0].day
    for matchday in moved:
        matchday.day += shift
        matchday.save(update_fields=["day"])
    Event.objects.filter(pk=event.pk).update(day=matchdays[0].day)


@transaction.atomic
def enter_late(*, event: Event, player: Player) -> int:
    """Back at their own tables, or at a free chair, or against whoever had a bye. Returns their matches to come."""
    entrants.arrive(event=event, player=player)
    matches = 0
    for each in lock_event(event).rounds:
        if each.round.is_opened or player in each.byes:
            continue
        free = [state for state in each.tables if len(state.playing) < event.table_size and not state.play]
        if state := each.table_of(player):
            if state in free:
                state.table.forfeits.remove(player)
            matches += state in free or player in state.playing
        elif len(each.byes) + 1 >= smallest_table(event.title, event.table_size):
            each.round.tables.create(number=len(each.tables) + 1).players.set([*each.byes, player])
            each.round.byes.clear()
            matches += 1
        elif free:
            min(free, key=lambda state: len(state.playing)).table.players.add(player)
            matches += 1
    return matches
