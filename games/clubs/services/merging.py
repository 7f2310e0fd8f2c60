"""Making one player, or one game, of two names, and parting them again.

A merge's line in the journal holds, in `undo`, the row that went and the ids of all that moved.
"""

from collections.abc import Iterator
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from cards.toolkit.refusals import Conflict, Refusal
from games.accounts.models import User
from games.clubs.models import Action, Change, Club, Named, Participation, Play, Player, Season, Title
from games.clubs.services import authorship
from games.clubs.services.badges import drop_others_seats
from games.clubs.services.entrant_merging import merge_entries, part_entries, require_no_common_tournament
from games.clubs.services.locking import lock, recount_from
from games.clubs.services.naming import inherit_spellings

UNDO_FORMAT = 1
# What points to a player, and the field that still tells such a row once its play or sheet has been corrected.
PLAYER_LINKS = {
    "badges": "pk",
    "participations": "play",
    "seat_links": "seat",
    "sheet_columns": "entry",
    "claims": "member",
}
BATCH = 900
Undo = dict[str, Any]


@transaction.atomic
def merge_players(*, kept: Player, merged: Player, by: User | None = None) -> None:
    """Two spellings of one person. A closed season adds up their figures, under the name that is kept."""
    club = kept.club
    lock(club)
    if kept == merged or club.players.filter(pk__in=[kept.pk, merged.pk]).count() != 2:
        raise Refusal(_("Choisissez deux joueurs différents du club."))
    kept.refresh_from_db()
    merged.refresh_from_db()
    require_one_person(kept, merged)
    undo: Undo = _start_undo(kept, merged, "is_active") | {"user": merged.user_id}
    twice = merged.participations.filter(play__participations__player=kept)
    undo["unnamed"] = list(twice.values_list("pk", flat=True))
    twice.update(player=None)
    for name, field in PLAYER_LINKS.items():
        rows = getattr(merged, name)
        undo[name] = list(rows.values_list(field, flat=True))
        rows.update(player=kept)
    undo["author"] = authorship.merge(kept, merged)
    undo["events"] = merge_entries(kept, merged)
    undo["nights"] = list(merged.night_tables.values_list("pk", flat=True))
    undo["new_nights"] = list(merged.night_tables.exclude(players=kept).values_list("pk", flat=True))
    kept.night_tables.add(*undo["new_nights"])
    undo["rows"] = _rewrite_records(club, merged.pk, kept.pk)
    undo["lines"] = list(club.changes.filter(player=merged).values_list("pk", flat=True))
    club.changes.filter(player=merged).update(player=kept)
    club.changes.create(action=Action.MERGED, by=by, player=kept, note=f"{merged} → {kept}", undo=undo)
    inherit_spellings(kept, merged)
    kept.user_id, kept.is_active = kept.user_id or merged.user_id, kept.is_active or merged.is_active
    merged.delete()
    kept.save()
    if kept.user_id:
        refuse_claims(kept)
    recount_from(club)


def require_one_person(kept: Player, merged: Player) -> None:
    names = {"one": kept, "other": merged}
    if kept.user_id and merged.user_id:
        raise Conflict(
            _("« %(one)s » et « %(other)s » ont chacun leur compte. Détachez d’abord l’un des deux.") % names
        )
    require_no_common_tournament(kept, merged)
    together = Play.objects.filter(removed="", participations__player=kept).filter(participations__player=merged)
    if play := together.first():
        reason = _("« %(one)s » et « %(other)s » ont joué la même partie (%(play)s). Corrigez-la d’abord.")
        raise Conflict(reason % {**names, "play": play})


def refuse_claims(player: Player) -> None:
    """The name has an owner: whoever else asked for it is told."""
    player.club.members.filter(claim__player=player).exclude(user=player.user).update(refused_name=player)
    player.claims.all().delete()


@transaction.atomic
def merge_titles(*, kept: Title, merged: Title, by: User | None = None) -> None:
    club = kept.club
    lock(club)
    if kept == merged or club.titles.filter(pk__in=[kept.pk, merged.pk]).count() != 2:
        raise Refusal(_("Choisissez deux jeux différents du club."))
    if merged.kind:
        raise Conflict(
            _("« %(name)s » se joue sur ce site : fusionnez plutôt l’autre jeu avec lui.") % {"name": merged}
        )
    kept.refresh_from_db()
    merged.refresh_from_db()
    undo = _start_undo(kept, merged, "lowest_wins")
    for name, rows in (
        ("plays", merged.plays.all()),
        ("nights", club.nights.filter(title=merged)),
        ("events", merged.events.all()),
    ):
        undo[name] = list(rows.values_list("pk", flat=True))
        rows.update(title=kept)
    undo["leagues"] = list(merged.leagues.values_list("pk", flat=True))
    undo["new_leagues"] = list(merged.leagues.exclude(titles=kept).values_list("pk", flat=True))
    kept.leagues.add(*undo["new_leagues"])
    inherit_spellings(kept, merged)
    kept.save()
    club.changes.create(action=Action.MERGED, by=by, note=f"{merged} → {kept}", undo=undo)
    merged.delete()
    recount_from(club)


@transaction.atomic
def undo_merge(*, change: Change, by: User | None = None) -> Named:
    """Return the name that is back. What was recorded since the merge stays under the other."""
    club = change.club
    lock(club)
    change.refresh_from_db()
    if not (undo := change.undo):
        raise Conflict(_("Cette fusion est déjà annulée, ou ne peut plus l’être."))
    among: Any = club.players if undo["model"] == "player" else club.titles
    if not (kept := among.filter(pk=undo["kept"]).first()):
        raise Conflict(_("Le nom gardé a été fusionné à son tour. Annulez d’abord cette autre fusion."))
    if namesake := among.filter(key=undo["row"]["key"]).first():
        taken = _("Le nom « %(name)s » a été repris depuis. Renommez d’abord le joueur ou le jeu qui le porte.")
        raise Conflict(taken % {"name": namesake})
    back: Named = among.create(**undo["row"])
    kept.aliases = sorted(set(kept.aliases) - set(undo["spellings"]))
    kept.save()
    if isinstance(back, Player):
        _part_players(kept, back, undo)
        # Each line names one player, so that erasing either of them finds it.
        change.note = f"… → {kept}"
    elif isinstance(back, Title):
        _part_titles(kept, back, undo)
    change.undo = None
    change.save(update_fields=["note", "undo"])
    club.changes.create(
        action=Action.UNMERGED, by=by, player=back if isinstance(back, Player) else None, note=back.name
    )
    recount_from(club)
    return back


def _start_undo(kept: Named, merged: Named, own_field: str) -> Undo:
    return {
        "format": UNDO_FORMAT,
        "model": merged._meta.model_name,
        "kept": kept.pk,
        "row": {name: getattr(merged, name) for name in ("id", "name", "key", "aliases", own_field)},
        "spellings": sorted({*merged.aliases, merged.key} - {*kept.aliases}),
    }


def _part_players(kept: Player, back: Player, undo: Undo) -> None:
    club = kept.club
    if kept.user_id and kept.user_id == undo["user"]:
        club.players.filter(pk=kept.pk).update(user=None)
        club.players.filter(pk=back.pk).update(user=undo["user"])
    Participation.objects.filter(pk__in=undo["unnamed"], player=None).update(player=back)
    for name, field in PLAYER_LINKS.items():
        for ids in _batches(undo.get(name, [])):
            getattr(kept, name).filter(**{f"{field}__in": ids}).update(player=back)
    drop_others_seats([kept, back])
    authorship.part(kept, back, undo.get("author"))
    back.night_tables.set(kept.night_tables.filter(pk__in=undo["nights"]))
    kept.night_tables.remove(*undo["new_nights"])
    if "events" in undo:
        part_entries(kept, back, undo["events"])
    club.changes.filter(pk__in=undo["lines"], player=kept).update(player=back)
    _rewrite_records(club, kept.pk, back.pk, only=undo["rows"])


def _part_titles(kept: Title, back: Title, undo: Undo) -> None:
    for ids in _batches(undo["plays"]):
        kept.plays.filter(pk__in=ids).update(title=back)
    kept.club.nights.filter(pk__in=undo["nights"], title=kept).update(title=back)
    kept.events.filter(pk__in=undo.get("events", ())).update(title=back)
    back.leagues.set(kept.leagues.filter(pk__in=undo["leagues"]))
    kept.leagues.remove(*undo["new_leagues"])


def _rewrite_records(club: Club, old: int, new: int, *, only: list[Any] | None = None) -> list[Any]:
    """In the journal and in closed seasons. Return which rows changed, as `only` takes them."""
    holders = [
        *((change, ("before", "after")) for change in club.changes.exclude(play=None)),
        *((season, ("final",)) for season in Season.objects.filter(league__club=club)),
    ]
    rewritten: list[Any] = []
    for holder, fields in holders:
        count = len(rewritten)
        for field in fields:
            for index, row in enumerate((getattr(holder, field) or {"rows": []})["rows"]):
                # The figures too: a season that was closed again holds other rows.
                mark = [field, holder.pk, index, row.get("plays"), row.get("points")]
                if row["player"] == old and (only is None or mark in only):
                    row["player"] = new
                    rewritten.append(mark)
        if len(rewritten) > count:
            holder.save(update_fields=fields)
    return rewritten


def _batches(ids: list[int]) -> Iterator[list[int]]:
    return (ids[start : start + BATCH] for start in range(0, len(ids), BATCH))
