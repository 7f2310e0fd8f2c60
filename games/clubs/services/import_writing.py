"""Writes a plan. Every game on the site waits meanwhile, so rows go in by plain SQL, several times faster."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from typing import Any, TypeVar

from django.db import connection
from django.db.models import Model

from games.accounts.models import User
from games.clubs.imports.digests import digest
from games.clubs.imports.history import FilePlay
from games.clubs.models import Action, Change, Club, Participation, Play, Player, Removal, Season, Title
from games.clubs.services import plays
from games.clubs.services.import_planning import Plan
from games.clubs.services.leagues import open_seasons_for
from games.clubs.services.locking import recount_from

PLAY_FIELDS = ("title_id", "day", "time", "label", "cooperative", "key", "fingerprint", "removed")
UNDO_FORMAT = 1
SEAT_COLUMNS = ("play_id", "player_id", "seat", "place", "won", "score", "team")
BATCH = 500
MANY_PLAYS = 100
T = TypeVar("T")


def write_plan(club: Club, source: str, plan: Plan, by: User | None) -> dict[str, Any]:
    """The club must be locked, and the plan made since. Returns what `import_undoing` needs."""
    seasons = Season.objects.filter(league__club=club).values_list("pk", flat=True)
    seasons_before = set(seasons)
    undo = {"format": UNDO_FORMAT, **_save_names(club, plan), "created": _create(club, source, plan)}
    if len(plan.created) >= MANY_PLAYS and connection.vendor == "postgresql":
        # Otherwise the next pages are planned as if these tables were still nearly empty.
        with connection.cursor() as cursor:
            cursor.execute(f"ANALYZE {Play._meta.db_table}, {Participation._meta.db_table}")
    undo["updated"] = [row for batch in batches(list(plan.updated)) for row in _update(club, plan, batch, by)]
    for batch in batches(plan.withdrawn):
        _withdraw(club, batch, by)
    if plan.written or plan.withdrawn:
        recount_from(club, date.min if plan.updated or plan.withdrawn else min(play.day for play in plan.created))
        open_seasons_for(club, ((plan.titles[play.title].pk, play.day) for play in plan.written))
    return undo | {"withdrawn": plan.withdrawn, "seasons": sorted(set(seasons.all()) - seasons_before)}


def _save_names(club: Club, plan: Plan) -> dict[str, Any]:
    for known in (*plan.players.changed, *plan.titles.changed, *plan.won_low):
        if known.pk:
            known.save(update_fields=["aliases", "lowest_wins"] if isinstance(known, Title) else ["aliases"])
    aliases = {
        "player_aliases": [[item.pk, digest(alias)] for item, alias in plan.players.added if item.pk],
        "title_aliases": [[item.pk, digest(alias)] for item, alias in plan.titles.added if item.pk],
    }
    players, titles = plan.new_players(), plan.new_titles()
    for new in (*players, *titles):
        new.club = club
    Player.objects.bulk_create(players)
    Title.objects.bulk_create(titles)
    added: dict[str, Sequence[Model]] = {"players": players, "titles": titles, "won_low": plan.won_low}
    return aliases | {name: [item.pk for item in items] for name, items in added.items()}


def _create(club: Club, source: str, plan: Plan) -> list[int]:
    rows = ((club.pk, source, 0, *_play_values(plan, play)) for play in plan.created)
    _insert(Play, ("club_id", "source", "revision", *PLAY_FIELDS), rows)
    ids = dict(club.plays.filter(source=source).values_list("key", "pk"))
    _insert(Participation, SEAT_COLUMNS, (row for play in plan.created for row in _seats(plan, ids[play.key], play)))
    return [ids[play.key] for play in plan.created]


def _update(club: Club, plan: Plan, ids: Sequence[int], by: User | None) -> list[dict[str, Any]]:
    """Returns what each play was. Its seats are in the journal, which merges keep up to date."""
    changed = club.plays.filter(pk__in=ids)
    before, rows = plays.records_of(changed), list(changed.values("pk", *PLAY_FIELDS))
    overwrite([(*_play_values(plan, plan.updated[pk]), pk) for pk in ids])
    _insert(Participation, SEAT_COLUMNS, (row for pk in ids for row in _seats(plan, pk, plan.updated[pk])))
    changes = Change.objects.bulk_create(
        Change(club=club, action=Action.CORRECTED, by=by, play_id=pk, before=before[pk], after=after)
        for pk, after in plays.records_of(changed).items()
    )
    lines = {change.play_id: change.pk for change in changes}
    return [
        {
            **row,
            "day": row["day"].isoformat(),
            "time": row["time"] and row["time"].isoformat(),
            "line": lines[row["pk"]],
        }
        for row in rows
    ]


def overwrite(rows: Sequence[Sequence[Any]]) -> None:
    """Each row is a play's `PLAY_FIELDS`, then its id. The play is left with no seat."""
    assignments = ", ".join(f'"{name}" = %s' for name in PLAY_FIELDS)
    with connection.cursor() as cursor:
        cursor.executemany(
            f"UPDATE {Play._meta.db_table} SET {assignments}, revision = revision + 1 WHERE id = %s", rows
        )
    Participation.objects.filter(play__in=[row[-1] for row in rows]).delete()


def _withdraw(club: Club, ids: Sequence[int], by: User | None) -> None:
    gone = club.plays.filter(pk__in=ids)
    gone.update(removed=Removal.BY_SOURCE)
    Change.objects.bulk_create(
        Change(club=club, action=Action.DELETED, by=by, play_id=pk, before=record)
        for pk, record in plays.records_of(gone).items()
    )


def _play_values(plan: Plan, play: FilePlay) -> tuple[Any, ...]:
    time = play.time.isoformat() if play.time else None
    title, day = plan.titles[play.title].pk, play.day.isoformat()
    return title, day, time, play.label, play.cooperative, play.key, play.fingerprint, ""


def _seats(plan: Plan, pk: int, play: FilePlay) -> Iterator[tuple[Any, ...]]:
    for seat, (name, finish) in enumerate(play.seats):
        yield pk, plan.players[name].pk if name else None, seat, *finish


def _insert(model: type[Model], columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    names, marks = ", ".join(f'"{name}"' for name in columns), ", ".join(["%s"] * len(columns))
    with connection.cursor() as cursor:
        cursor.executemany(f"INSERT INTO {model._meta.db_table} ({names}) VALUES ({marks})", list(rows))


def batches(ids: list[T]) -> Iterator[list[T]]:
    return (ids[start : start + BATCH] for start in range(0, len(ids), BATCH))
