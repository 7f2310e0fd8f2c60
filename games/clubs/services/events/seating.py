"""Changing seats in the round under way. Only those named move, and only at tables that have not started."""

from collections.abc import Collection, Sequence

from django.db import transaction
from django.utils.translation import gettext as _

from cards.toolkit.refusals import Conflict
from games.clubs.models import Event, EventTable, Player, System
from games.clubs.rules.results import MOST_PLAYERS
from games.clubs.selectors.events import Progress, RoundState, TableState, smallest_table
from games.clubs.services.events.entrants import require_open
from games.clubs.services.events.locking import lock_event
from games.tables.kinds import KINDS


def open_tables(progress: Progress) -> list[TableState]:
    """Those that could take one more player, the smallest first."""
    if not (current := progress.current) or _is_fixed(progress.event) or current.round.is_final:
        return []
    title = current.round.title
    kind = KINDS.get(title.kind) if title else None
    largest = (kind.max_players if kind else MOST_PLAYERS) if progress.event.is_night else current.round.table_size
    free = [table for table in current.tables if not table.is_started and len(table.playing) < largest]
    return sorted(free, key=lambda table: len(table.playing))


def without_a_table(progress: Progress) -> list[Player]:
    """Those who wait, and whoever has a bye: a new table would seat them."""
    if not (current := progress.current) or _is_fixed(progress.event):
        return []
    return [*progress.waiting, *(player for player in current.byes if player in progress.present)]


def could_form_a_table(progress: Progress) -> bool:
    if not progress.current or not progress.waiting:
        return False
    drawn = progress.current.round
    return len(without_a_table(progress)) >= smallest_table(drawn.title, drawn.table_size)


def places(progress: Progress) -> list[str]:
    """Where everyone is in the round under way."""
    current = progress.current
    return [_place(player, current.table_of(player)) for player in progress.field] if current else []


@transaction.atomic
def seat_player(*, event: Event, player: Player, table: EventTable) -> None:
    progress, current = _lock_round(event, [player])
    if (former := current.table_of(player)) and former.table == table:
        return
    if table not in [state.table for state in open_tables(progress)]:
        raise Conflict(_("La table %(number)d a commencé, ou elle est complète.") % {"number": table.number})
    _move(current, player, table)
    if former and former.players == [player]:
        former.table.delete()
    elif former and not event.is_night and len(former.playing) <= 2:
        raise Conflict(_("La table %(number)d n’aurait plus assez de joueurs.") % {"number": former.table.number})


@transaction.atomic
def swap_players(*, event: Event, one: Player, other: Player, seen: Collection[str] = ()) -> None:
    """One of them may be waiting, or have a bye. With the `places` that were `seen`, a second tap swaps nobody back."""
    progress, current = _lock_round(event, [one, other])
    here, there = current.table_of(one), current.table_of(other)
    if here is there:
        raise Conflict(_("Choisissez deux joueurs qui ne sont pas à la même table."))
    if _place(one, there) in seen and _place(other, here) in seen:
        return
    for player, place, replaced in ((one, there, other), (other, here, one)):
        _move(current, player, place.table if place else None)
        if replaced in current.byes and player in progress.present:
            current.round.byes.add(player)


@transaction.atomic
def form_table(*, event: Event) -> EventTable:
    progress, current = _lock_round(event, [])
    if not could_form_a_table(progress):
        raise Conflict(_("Il n’y a pas assez de joueurs en attente pour former une table."))
    table = current.round.tables.create(number=1 + max((each.table.number for each in current.tables), default=0))
    for player in without_a_table(progress)[: current.round.table_size]:
        _move(current, player, table)
    return table


def _place(player: Player, state: TableState | None) -> str:
    return f"{player.pk}:{state.table.pk if state else ''}"


def _is_fixed(event: Event) -> bool:
    return event.is_fixtures or (not event.is_night and event.system == System.ALL)


def _lock_round(event: Event, movers: Sequence[Player]) -> tuple[Progress, RoundState]:
    progress = lock_event(event)
    require_open(progress)
    if not (current := progress.current):
        raise Conflict(_("Les tables ne sont pas encore formées."))
    if _is_fixed(event) and not current.round.is_final:
        raise Conflict(_("Toutes les rencontres sont déjà fixées : personne ne change de table."))
    for player in movers:
        state = current.table_of(player)
        if state and state.is_started:
            reason = _("La table de %(name)s a déjà commencé : personne n’y change de place.")
            raise Conflict(reason % {"name": player})
        if player not in progress.present and not (state and len(movers) > 1):
            raise Conflict(_("%(name)s ne figure pas parmi les présents.") % {"name": player})
    return progress, current


def _move(current: RoundState, player: Player, table: EventTable | None) -> None:
    """A forfeit follows its player."""
    current.round.byes.remove(player)
    former = current.table_of(player)
    if former:
        former.table.players.remove(player)
        former.table.forfeits.remove(player)
    if table:
        table.players.add(player)
        if former and player in former.forfeits:
            table.forfeits.add(player)
