"""Who takes part in an event: signing up, the roll call, latecomers and leavers."""

from collections.abc import Sequence

from django.db import transaction
from django.utils.translation import gettext as _

from cards.toolkit.refusals import Conflict, Refusal
from games.clubs.models import Entrant, Event, EventKind, Player, Presence, System
from games.clubs.selectors.events import Progress
from games.clubs.services.events.locking import lock_event

MOST_AT_A_NIGHT, MOST_IN_A_TOURNAMENT, MOST_IN_FIXTURES = 120, 256, 60


@transaction.atomic
def sign_up(*, event: Event, player: Player) -> None:
    """Once play has begun, whoever runs the event still has to let them in."""
    progress = lock_event(event)
    require_open(progress)
    if player not in progress.expected:
        check_size(len(progress.expected) + 1, is_night=event.is_night)
        if player in progress.field:
            raise Conflict(_("Pour revenir, adressez-vous à un organisateur."))
        event.entrants.create(player=player)


@transaction.atomic
def call_roll(*, event: Event, players: Sequence[Player]) -> None:
    """These players are present, and no others. Those who signed up and are not there yet stay signed up."""
    progress = lock_event(event)
    if progress.rounds and not event.is_night:
        raise Conflict(_("Le premier tour est déjà lancé. Ajoutez un retardataire depuis la page des joueurs."))
    check_size(len(players), is_night=event.is_night)
    if event.is_fixtures and len(players) > MOST_IN_FIXTURES:
        raise Refusal(_("Un championnat réunit %(count)d joueurs au plus.") % {"count": MOST_IN_FIXTURES})
    wanted = {player.pk for player in players}
    absent = event.entrants.filter(presence=Presence.PRESENT).exclude(player__in=wanted)
    if progress.rounds:
        absent.update(presence=Presence.LEFT)
    else:
        absent.delete()
    _mark_present(progress, players)


@transaction.atomic
def arrive(*, event: Event, player: Player) -> None:
    """A latecomer, or someone who comes back, waits for a seat. Rounds that they missed give no points."""
    progress = lock_event(event)
    require_open(progress)
    if player in progress.present:
        return
    check_size(len(progress.present) + 1, is_night=event.is_night)
    is_all_against_all = event.kind == EventKind.TOURNAMENT and event.system == System.ALL
    if is_all_against_all and progress.rounds and player not in progress.field and len(progress.field) % 2 == 0:
        raise Conflict(_("Toutes les rencontres sont déjà fixées : il ne reste aucune place dans ce tournoi."))
    _mark_present(progress, [player])
    if event.is_fixtures:
        return
    state = progress.current.table_of(player) if progress.current else None
    if state and not state.is_started and len(state.playing) < event.table_size:
        state.table.forfeits.remove(player)


@transaction.atomic
def leave(*, event: Event, player: Player) -> None:
    """Their results stay, and nobody else moves. At a table not started, a tournament's player forfeits."""
    progress = lock_event(event)
    require_open(progress)
    entry = event.entrants.filter(player=player)
    if not progress.rounds or player not in progress.field:
        entry.delete()
        return
    entry.update(presence=Presence.LEFT)
    coming = [each for each in progress.rounds if event.is_fixtures and not each.round.is_opened]
    for each in (*progress.begun[-1:], *coming):
        if each in coming:
            each.round.byes.remove(player)
        # A match to come that an opponent has already forfeited must not stay a win for someone who has left too.
        if not (state := each.table_of(player)) or state.is_started or (state.is_settled and each not in coming):
            continue
        if not event.is_night:
            state.table.forfeits.add(player)
        elif state.players == [player]:
            state.table.delete()
        else:
            state.table.players.remove(player)


def require_open(progress: Progress) -> None:
    if progress.is_over:
        raise Conflict(_("Cet événement est terminé."), code="over")


def check_size(players: int, *, is_night: bool) -> None:
    if is_night and players > MOST_AT_A_NIGHT:
        raise Refusal(_("Une soirée réunit %(count)d joueurs au plus.") % {"count": MOST_AT_A_NIGHT})
    if players > MOST_IN_A_TOURNAMENT:
        raise Refusal(_("Un tournoi réunit %(count)d joueurs au plus.") % {"count": MOST_IN_A_TOURNAMENT})


def _mark_present(progress: Progress, players: Sequence[Player]) -> None:
    event, known = progress.event, {entrant.player_id: entrant for entrant in progress.entrants}
    if any(player.club_id != event.club_id for player in players):
        raise Refusal(_("Un joueur ou le jeu ne fait pas partie de ce club."))
    last = max((entrant.number for entrant in progress.entrants), default=0)
    for number, player in enumerate(dict.fromkeys(players), last + 1):
        entrant = known.get(player.pk) or Entrant(event=event, player=player)
        if entrant.presence != Presence.PRESENT:
            entrant.presence, entrant.number = Presence.PRESENT, entrant.number or number
            entrant.save()
