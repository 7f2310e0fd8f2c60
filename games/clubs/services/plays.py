"""Recording, correcting and deleting results."""

import datetime
import hashlib
import secrets
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from cards.toolkit.refusals import Conflict, Refusal
from games.accounts.models import User
from games.clubs.models import Action, Club, EventTable, Participation, Play, Player, Removal, Source, Title
from games.clubs.rules.results import MOST_PLAYERS, Finish, Report, finishes
from games.clubs.services.leagues import open_seasons_for
from games.clubs.services.locking import lock, recount_from

RECORD_FORMAT = 1
RECORDED = ("player", "place", "won", "score", "team", "details")


class Seated(NamedTuple):
    player: Player | None
    finish: Finish
    details: Mapping[str, int] | None = None


@dataclass(frozen=True)
class Outcome:
    """All that a play says. `seats` are in seat order."""

    title: Title
    day: datetime.date
    seats: Sequence[Seated]
    time: datetime.time | None = None
    cooperative: bool = False


def outcome_of(*, title: Title, day: datetime.date, reports: Mapping[Player, Report]) -> Outcome:
    """From winners, ranks or scores: whichever were noted."""
    ends = finishes(list(reports.values()), lowest_wins=title.lowest_wins, crown_best=True)
    return Outcome(title, day, [Seated(player, end) for player, end in zip(reports, ends, strict=True)])


@transaction.atomic
def record_play(
    *, club: Club, outcome: Outcome, source: str = Source.FORM, key: str = "", by: User | None = None, **links: Any
) -> Play:
    """A second call with the same source and key returns the first one's play. `links` name a game or a sheet."""
    lock(club)
    key = key or secrets.token_hex(16)
    if known := club.plays.filter(source=source, key=key).first():
        return known
    play = Play(club=club, source=source, key=key, recorded_by=by, **links)
    source_of = Q(game=play.game_id) if play.game_id else Q(sheet=play.sheet_id) if play.sheet_id else None
    tables = EventTable.objects.filter(source_of) if source_of else EventTable.objects.none()
    play.counts = play.counts and not tables.filter(night__event__counts=False).exists()
    _write(play, outcome)
    tables.update(play=play)
    return play


@transaction.atomic
def correct_play(*, play: Play, outcome: Outcome, by: User | None = None, seen: int | None = None) -> None:
    """`seen` is the revision that the writer started from."""
    lock(play.club)
    play.refresh_from_db()
    before = record_of(play)
    if seen is not None and seen != play.revision:
        raise Conflict(
            _("Ce résultat vient d’être corrigé ailleurs. Validez de nouveau pour le remplacer."), code="stale"
        )
    recount_from(play.club, play.day)
    play.participations.all().delete()
    _write(play, outcome)
    if (after := record_of(play)) != before:
        Play.objects.filter(pk=play.pk).update(revision=play.revision + 1)
        EventTable.objects.filter(play=play).update(reporter=None)
        play.club.changes.create(action=Action.CORRECTED, by=by, play=play, before=before, after=after)


def delete_play(*, play: Play, by: User | None = None, removal: str = Removal.BY_HAND) -> None:
    _set_removed(play, removal, by)


def restore_play(*, play: Play, by: User | None = None) -> None:
    _set_removed(play, "", by)


def retire_deleted_result(*, table: EventTable) -> None:
    """Call it before the table starts again: restored, its former result would count beside the next."""
    former = EventTable.objects.filter(pk=table.pk).values("play")
    Play.objects.filter(pk__in=former, removed=Removal.BY_HAND).update(removed=Removal.BY_SOURCE)


def twin_of(club: Club, outcome: Outcome) -> Play | None:
    """A play that says the same thing: two people at one table may both have noted it."""
    wanted = sorted((seat.player.pk if seat.player else 0, seat.finish.won) for seat in outcome.seats)
    for play in club.plays.filter(removed="", day=outcome.day, title=outcome.title).prefetch_related("participations"):
        if sorted((row.player_id or 0, row.won) for row in play.participations.all()) == wanted:
            return play
    return None


def sent_before(club: Club, outcome: Outcome, key: str) -> tuple[Play | None, str]:
    """The play that the form with this key has already made of this very outcome, or else a key that is free."""
    while play := club.plays.filter(source=Source.FORM, key=key).first():
        if not play.removed and _says_the_same(play, outcome):
            break
        key = hashlib.sha256(key.encode()).hexdigest()[:32]
    return play, key


def _says_the_same(play: Play, outcome: Outcome) -> bool:
    stored = play.participations.values_list("player", "place", "won", "score", "team")
    told = ((seat.player.pk if seat.player else None, *seat.finish) for seat in outcome.seats)
    when_and_what = (outcome.title.pk, outcome.day, outcome.time, outcome.cooperative)
    return (play.title_id, play.day, play.time, play.cooperative) == when_and_what and Counter(stored) == Counter(told)


def records_of(plays: QuerySet[Play]) -> dict[int, dict[str, Any]]:
    """Plays as the journal keeps them, by id."""
    records: dict[int, dict[str, Any]] = {}
    for pk, title, day, time, cooperative in plays.values_list("pk", "title__name", "day", "time", "cooperative"):
        when = {"day": day.isoformat(), "time": f"{time:%H:%M}" if time else ""}
        records[pk] = {"format": RECORD_FORMAT, "title": title, **when, "cooperative": cooperative, "rows": []}
    seats = Participation.objects.filter(play__in=plays).order_by("place", "player")
    for play, *values in seats.values_list("play", *RECORDED):
        records[play]["rows"].append(dict(zip(RECORDED, values, strict=True)))
    return records


def record_of(play: Play) -> dict[str, Any]:
    return records_of(Play.objects.filter(pk=play.pk))[play.pk]


@transaction.atomic
def _set_removed(play: Play, removal: str, by: User | None) -> None:
    lock(play.club)
    play.refresh_from_db()
    if bool(play.removed) == bool(removal):
        return
    play.removed = removal
    play.save(update_fields=["removed"])
    recount_from(play.club, play.day)
    record = {"before" if removal else "after": record_of(play)}
    play.club.changes.create(action=Action.DELETED if removal else Action.RESTORED, by=by, play=play, **record)


def _write(play: Play, outcome: Outcome) -> None:
    _check(play.club, outcome)
    play.title, play.day, play.time, play.cooperative = outcome.title, outcome.day, outcome.time, outcome.cooperative
    play.save()
    Participation.objects.bulk_create(
        Participation(play=play, seat=number, player=seat.player, details=seat.details, **seat.finish._asdict())
        for number, seat in enumerate(outcome.seats)
    )
    recount_from(play.club, play.day)
    open_seasons_for(play.club, [(play.title.pk, play.day)])


def _check(club: Club, outcome: Outcome) -> None:
    players = [seat.player for seat in outcome.seats if seat.player]
    if not 1 <= len(outcome.seats) <= MOST_PLAYERS:
        raise Refusal(_("Une partie compte de 1 à %(count)d joueurs.") % {"count": MOST_PLAYERS})
    if twice := next((player for player in players if players.count(player) > 1), None):
        raise Refusal(_("« %(name)s » figure deux fois dans cette partie.") % {"name": twice})
    if outcome.title.club_id != club.pk or club.players.filter(pk__in=[p.pk for p in players]).count() != len(players):
        raise Refusal(_("Un joueur ou le jeu ne fait pas partie de ce club."))
