"""Writes a plan. Every game on the site waits meanwhile, so rows go in by plain SQL, several times faster."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from typing import Any

from django.db import connection
from django.db.models import F, Model

from games.accounts.models import User
from games.clubs.imports.history import FilePlay
from games.clubs.models import Action, Change, Club, Participation, Play, Player, Removal, Title
from games.clubs.services import plays
from games.clubs.services.import_planning import Plan
from games.clubs.services.leagues import open_seasons_for
from games.clubs.services.locking import recount_from

PLAY_FIELDS = ("title_id", "day", "time", "label", "cooperative", "fingerprint", "removed")
SEAT_COLUMNS = ("play_id", "player_id", "seat", "place", "won", "score", "team")
BATCH = 500
MANY_PLAYS = 100


def write_plan(club: Club, source: str, plan: Plan, by: User | None) -> None:
    """The club must be locked, and the plan made since."""
    _save_names(club, plan)
    _create(club, source, plan)
    if len(plan.created) >= MANY_PLAYS and connection.vendor == "postgresql":
        # Otherwise the next pages are planned as if these tables were still nearly empty.
        with connection.cursor() as cursor:
            cursor.execute(f"ANALYZE {Play._meta.db_table}, {Participation._meta.db_table}")
    for batch in _batches(list(plan.updated)):
        _update(club, plan, batch, by)
    for pk in plan.withdrawn:
        plays.delete_play(play=club.plays.get(pk=pk), by=by, removal=Removal.BY_SOURCE)
    if plan.written:
        recount_from(club, date.min if plan.updated else min(play.day for play in plan.created))
        open_seasons_for(club, ((plan.titles[play.title].pk, play.day) for play in plan.written))


def _save_names(club: Club, plan: Plan) -> None:
    for known in (*plan.players.changed, *plan.titles.changed):
        if known.pk:
            known.save(update_fields=["aliases", "lowest_wins"] if isinstance(known, Title) else ["aliases"])
    players, titles = plan.new_players(), plan.new_titles()
    for new in (*players, *titles):
        new.club = club
    Player.objects.bulk_create(players)
    Title.objects.bulk_create(titles)


def _create(club: Club, source: str, plan: Plan) -> None:
    rows = ((club.pk, source, play.key, 0, *_play_values(plan, play)) for play in plan.created)
    _insert(Play, ("club_id", "source", "key", "revision", *PLAY_FIELDS), rows)
    ids = dict(club.plays.filter(source=source).values_list("key", "pk"))
    _insert(Participation, SEAT_COLUMNS, (row for play in plan.created for row in _seats(plan, ids[play.key], play)))


def _update(club: Club, plan: Plan, ids: Sequence[int], by: User | None) -> None:
    changed = club.plays.filter(pk__in=ids)
    before = plays.records_of(changed)
    assignments = ", ".join(f'"{name}" = %s' for name in PLAY_FIELDS)
    with connection.cursor() as cursor:
        rows = [(*_play_values(plan, plan.updated[pk]), pk) for pk in ids]
        cursor.executemany(f"UPDATE {Play._meta.db_table} SET {assignments} WHERE id = %s", rows)
    changed.update(revision=F("revision") + 1)
    Participation.objects.filter(play__in=ids).delete()
    _insert(Participation, SEAT_COLUMNS, (row for pk in ids for row in _seats(plan, pk, plan.updated[pk])))
    Change.objects.bulk_create(
        Change(club=club, action=Action.CORRECTED, by=by, play_id=pk, before=before[pk], after=after)
        for pk, after in plays.records_of(changed).items()
    )


def _play_values(plan: Plan, play: FilePlay) -> tuple[Any, ...]:
    time = play.time.isoformat() if play.time else None
    return plan.titles[play.title].pk, play.day.isoformat(), time, play.label, play.cooperative, play.fingerprint, ""


def _seats(plan: Plan, pk: int, play: FilePlay) -> Iterator[tuple[Any, ...]]:
    for seat, (name, finish) in enumerate(play.seats):
        yield pk, plan.players[name].pk if name else None, seat, *finish


def _insert(model: type[Model], columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    names, marks = ", ".join(f'"{name}"' for name in columns), ", ".join(["%s"] * len(columns))
    with connection.cursor() as cursor:
        cursor.executemany(f"INSERT INTO {model._meta.db_table} ({names}) VALUES ({marks})", list(rows))


def _batches(ids: list[int]) -> Iterator[list[int]]:
    return (ids[start : start + BATCH] for start in range(0, len(ids), BATCH))
