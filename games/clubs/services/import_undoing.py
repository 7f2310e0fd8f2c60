"""Taking a whole import back."""

from typing import Any

from django.db import transaction
from django.db.models import Max, QuerySet
from django.utils.translation import gettext as _

from cards.toolkit.refusals import Conflict
from games.accounts.models import User
from games.clubs.imports.digests import digest
from games.clubs.models import Action, Change, Club, Participation, Player, Removal, Season, Title
from games.clubs.selectors.standings import add_up_in_advance
from games.clubs.services.import_writing import PLAY_FIELDS, batches, overwrite
from games.clubs.services.locking import lock, recount_from

Undo = dict[str, Any]


def undo_and_recount(club: Club, import_id: int, user_id: int) -> None:
    undo_import(club=club, import_id=import_id, by=User.objects.get(pk=user_id))
    add_up_in_advance(club)


@transaction.atomic
def undo_import(*, club: Club, import_id: int, by: User | None = None) -> None:
    """Its plays go, those that it changed or withdrew come back, and its choices are forgotten."""
    lock(club)
    if not (done := club.imports.filter(pk=import_id).first()):
        raise Conflict(_("Cet import est déjà annulé."))
    undo = done.undo
    for later in club.imports.filter(pk__gt=done.pk):
        if not _plays_of(undo).isdisjoint(_plays_of(later.undo)):
            reason = _("Un import plus récent, « %(name)s », a modifié ces parties. Annulez-le d’abord.")
            raise Conflict(reason % {"name": later})
    for ids in batches(undo["created"]):
        club.plays.filter(pk__in=ids).delete()
    for rows in batches(undo["updated"]):
        _restore(club, rows)
    for ids in batches(undo["withdrawn"]):
        club.plays.filter(pk__in=ids, removed=Removal.BY_SOURCE).update(removed="")
    _forget_names(club, undo)
    for season in Season.objects.filter(league__club=club, pk__in=undo["seasons"], final__isnull=True):
        if not club.plays.filter(day__gte=season.first_day, day__lte=season.last_day).exists():
            _delete_unused(Season.objects.filter(pk=season.pk))
    club.changes.create(action=Action.UNIMPORTED, by=by, note=done.name)
    done.delete()
    recount_from(club)


def _plays_of(undo: Undo) -> set[int]:
    return {*undo["created"], *undo["withdrawn"], *(row["pk"] for row in undo["updated"])}


def _restore(club: Club, rows: list[dict[str, Any]]) -> None:
    """A play that was corrected or deleted in the club since stays as it is."""
    ids = [row["pk"] for row in rows]
    corrections = club.changes.filter(play__in=ids, action=Action.CORRECTED, play__removed="").order_by()
    latest = dict(corrections.values("play").annotate(last=Max("pk")).values_list("play", "last"))
    rows = [row for row in rows if latest.get(row["pk"]) == row["line"]]
    titles, players = set(club.titles.values_list("pk", flat=True)), set(club.players.values_list("pk", flat=True))
    present = {pk: (title, key) for pk, title, key in club.plays.filter(pk__in=ids).values_list("pk", "title", "key")}
    keys = set(club.plays.filter(key__in=[row["key"] for row in rows]).values_list("key", flat=True))
    for row in rows:
        title, key = present[row["pk"]]
        row["title_id"] = row["title_id"] if row["title_id"] in titles else title
        row["key"] = key if row["key"] in keys else row["key"]
    overwrite([[*(row[name] for name in PLAY_FIELDS), row["pk"]] for row in rows])
    lines = Change.objects.filter(pk__in=[row["line"] for row in rows])
    Participation.objects.bulk_create(
        Participation(play_id=play, seat=seat, player_id=player if player in players else None, **said)
        for play, before in lines.values_list("play", "before")
        for seat, said in enumerate(before["rows"] if before else ())
        for player in [said.pop("player")]
    )
    lines.delete()


def _forget_names(club: Club, undo: Undo) -> None:
    club.titles.filter(pk__in=undo["won_low"]).update(lowest_wins=False)
    for model, name in ((Player, "player"), (Title, "title")):
        added = {(pk, mark) for pk, mark in undo[f"{name}_aliases"]}
        for item in model.objects.filter(club=club) if added else ():
            if (kept := [alias for alias in item.aliases if (item.pk, digest(alias)) not in added]) != item.aliases:
                model.objects.filter(pk=item.pk).update(aliases=kept)
    finals = Season.objects.filter(league__club=club).values_list("final", flat=True)
    ranked = {row["player"] for final in finals if final for row in final["rows"]}
    for ids in batches([pk for pk in undo["players"] if pk not in ranked]):
        _delete_unused(club.players.filter(pk__in=ids, user=None))
    for ids in batches(undo["titles"]):
        _delete_unused(club.titles.filter(pk__in=ids, kind=""))


def _delete_unused(rows: QuerySet[Any]) -> None:
    """Those that nothing points to: no result, no seat, no tournament, no league."""
    unused = set(rows.values_list("pk", flat=True))
    for link in rows.model._meta.get_fields(include_hidden=True):
        if link.auto_created and not link.concrete and not link.many_to_many:
            name = link.field.name
            unused -= set(
                link.related_model._base_manager.filter(**{f"{name}__in": unused}).values_list(name, flat=True)
            )
    rows.filter(pk__in=unused).delete()
