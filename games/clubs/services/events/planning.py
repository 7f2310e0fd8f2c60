"""Creating, changing, ending and deleting an event."""

from collections.abc import Sequence
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from cards.toolkit.refusals import Conflict, Refusal
from games.clubs.models import Club, Event, EventKind, EventTable, Play, Player, System
from games.clubs.rules.tournaments.pairing import LARGEST_TABLE, SMALLEST_TABLE
from games.clubs.services.events import entrants, results
from games.clubs.services.events.locking import lock_event
from games.clubs.services.locking import lock, recount_from
from games.tables.kinds import KINDS

MOST_ROUNDS = 60
FIXED_ONCE_DRAWN = {"title", "table_size", "system"}


@transaction.atomic
def create_event(*, club: Club, kind: str, players: Sequence[Player] = (), **fields: Any) -> Event:
    """`fields` are the event's. Only a night counts in the leagues by default."""
    lock(club)
    event = Event(club=club, kind=kind, **{"counts": kind != EventKind.TOURNAMENT, **fields})
    _check(event)
    event.save()
    entrants.call_roll(event=event, players=players)
    return event


@transaction.atomic
def edit_event(*, event: Event, **fields: Any) -> None:
    progress = lock_event(event)
    changed = {name: value for name, value in fields.items() if getattr(event, name) != value}
    if progress.rounds and not event.is_night:
        if event.is_fixtures and changed.keys() & {*FIXED_ONCE_DRAWN, "day", "days_apart", "round_count"}:
            raise Conflict(_("Le calendrier est tiré : le jeu, les tables et les journées ne changent plus ici."))
        if changed.keys() & FIXED_ONCE_DRAWN:
            raise Conflict(_("Le premier tour est lancé : le jeu, le système et les tables ne changent plus."))
        if changed.keys() & {"round_count", "has_final"} and progress.rounds[-1].round.is_final:
            raise Conflict(_("La finale est lancée : annulez-la d’abord."))
        if changed.get("round_count", MOST_ROUNDS) < len(progress.rounds):
            raise Conflict(_("Le tour %(number)d est déjà lancé.") % {"number": len(progress.rounds)})
    for name, value in changed.items():
        setattr(event, name, value)
    _check(event)
    event.save()
    if "counts" in changed:
        Play.objects.filter(pk__in=_tables(event).filter(is_ruled=False).values("play")).update(counts=event.counts)
        recount_from(event.club)


def end_event(*, event: Event, is_ended: bool = True) -> None:
    edit_event(event=event, is_ended=is_ended)


@transaction.atomic
def delete_event(*, event: Event) -> None:
    """Results that count for the club stay."""
    lock_event(event)
    if not event.counts:
        for table in _tables(event):
            results.reset_table(table=table)
    event.delete()


def _tables(event: Event) -> Any:
    return EventTable.objects.filter(night__event=event)


def _check(event: Event) -> None:
    if event.is_night:
        return
    if not event.title:
        raise Refusal(_("Choisissez un jeu, ou écrivez son nom."))
    if not SMALLEST_TABLE <= event.table_size <= LARGEST_TABLE:
        raise Refusal(_("Une table de tournoi réunit de 2 à 8 joueurs."))
    if event.system == System.ALL and event.table_size != 2:
        raise Refusal(_("Tous contre tous se joue à deux par table."))
    if event.is_fixtures and event.title.kind not in KINDS:
        raise Refusal(_("Ce jeu ne se joue pas ainsi, ou pas à ce nombre de joueurs."))
    if not event.is_fixtures and event.system == System.SWISS and not 1 <= event.round_count <= MOST_ROUNDS:
        raise Refusal(_("Un tournoi compte de 1 à %(count)d tours.") % {"count": MOST_ROUNDS})
