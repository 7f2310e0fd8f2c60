from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import date, timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from cards.toolkit.refusals import Conflict, Forbidden, Refusal, Unknown
from cards.toolkit.text import clean_line
from scoring.grid import Grid
from scoring.models import MAX_PLAYERS, MIN_PLAYERS, NAME_LENGTH, TITLE_LENGTH, Entry, Sheet
from scoring.score import ranks
from scoring.signals import sheet_changed
from scoring.storage import community_to_json
from scoring.table import Community, score_all

BLANK_SHEET_LIFE = timedelta(days=30)


@transaction.atomic
def start_sheet(
    *,
    names: Sequence[str],
    title: str = "",
    played_on: date | None = None,
    fixed_players: bool = False,
    categories: Collection[int] = (),
    maker_id: int | None = None,
) -> Sheet:
    """`names` are in seat order. `categories` are private ones whose cards the sheet may also use."""
    _check_player_count(len(names))
    sheet = Sheet.objects.create(
        title=clean_line(title)[:TITLE_LENGTH],
        played_on=played_on or timezone.localdate(),
        fixed_players=fixed_players,
        categories=list(categories),
        maker_id=maker_id,
    )
    Entry.objects.bulk_create(Entry(sheet=sheet, seat=seat, name=_name(name)) for seat, name in enumerate(names))
    return sheet


@transaction.atomic
def create_finished_sheet(
    *, players: Sequence[tuple[str, Grid]], title: str = "", forfeits: Collection[int] = ()
) -> Sheet:
    """The sheet of an online game, which nobody can correct. The seats in `forfeits` rank last."""
    sheet = start_sheet(names=[name for name, _grid in players], title=title, fixed_players=True)
    with _changing(sheet) as entries:
        sheet.read_only = True
        for entry, (_player, grid) in zip(entries, players, strict=True):
            _fill(entry, grid)
            entry.forfeit = entry.seat in forfeits
    return sheet


def enter_columns(
    *, sheet: Sheet, columns: Mapping[int, Community], seen: Mapping[int, int] | None = None, correcting: bool = True
) -> None:
    """Fill in the entries with these ids, all or none.

    `seen` holds the revision that the writer started from, so that two phones never overwrite each other unawares.
    Without `correcting`, a sheet that is already complete is refused.
    """
    with _changing(sheet) as entries:
        by_id = {entry.pk: entry for entry in entries}
        for pk, community in columns.items():
            if (entry := by_id.get(pk)) is None:
                raise Unknown(_("Ce joueur a été retiré de la feuille."))
            if entry.community == community:
                continue
            if sheet.read_only or (sheet.completed_at and not correcting):
                raise Forbidden(_("La feuille est complète : seule la personne qui l’a créée peut la corriger."))
            if seen and seen.get(pk, entry.revision) != entry.revision:
                message = _("%(name)s : cette colonne vient de changer ailleurs. Validez de nouveau pour la remplacer.")
                raise Conflict(message % {"name": entry})
            _fill(entry, community)


def rearrange(*, sheet: Sheet, title: str, played_on: date, players: Sequence[tuple[int | None, str]] | None) -> None:
    """`players` are (entry id, name) in their new seat order; a newcomer has no id, and whoever is left out goes."""
    with _changing(sheet) as entries:
        sheet.title, sheet.played_on = clean_line(title)[:TITLE_LENGTH], played_on
        if players is None or sheet.fixed_players:
            return
        _check_player_count(len(players))
        before = {entry.pk: entry for entry in entries}
        entries[:] = [before.pop(pk) if pk in before else Entry(sheet=sheet) for pk, _player in players]
        Entry.objects.filter(pk__in=list(before)).delete()
        for seat, (entry, (_pk, name)) in enumerate(zip(entries, players, strict=True)):
            entry.seat, entry.name = seat, _name(name)


@transaction.atomic
def rename_player(*, sheet: Sheet, seat: int, name: str) -> None:
    """An empty name erases it, and the column reads "Joueur 2". No result changes, so no signal is sent."""
    sheet.entries.filter(seat=seat).update(name=_name(name))


@transaction.atomic
def delete_sheet(*, sheet: Sheet) -> None:
    sheet_changed.send(Sheet, sheet=sheet, change="deleted")
    sheet.delete()


def delete_blank_sheets() -> None:
    """Sheets that were started and never written on."""
    for sheet in Sheet.objects.filter(revision=0, created_at__lt=timezone.now() - BLANK_SHEET_LIFE)[:200]:
        delete_sheet(sheet=sheet)


def _check_player_count(count: int) -> None:
    if not MIN_PLAYERS <= count <= MAX_PLAYERS:
        raise Refusal(_("Une feuille compte de 2 à 4 joueurs."))


def _name(name: str) -> str:
    return clean_line(name)[:NAME_LENGTH]


def _fill(entry: Entry, community: Community) -> None:
    entry.content, entry.community = community_to_json(community), community
    entry.revision += 1


@contextmanager
def _changing(sheet: Sheet) -> Iterator[list[Entry]]:
    """Lock the sheet and lend its entries; if anything changed, score the table again, save, and tell higher apps."""
    with transaction.atomic():
        try:
            sheet.refresh_from_db(from_queryset=Sheet.objects.select_for_update())
        except Sheet.DoesNotExist as error:
            raise Unknown(_("Cette feuille a été supprimée.")) from error
        entries = list(Entry.objects.filter(sheet=sheet))
        before = _contents(sheet, entries)
        yield entries
        if _contents(sheet, entries) == before:
            return
        was_complete, complete = sheet.completed_at is not None, _rescore(entries)
        sheet.completed_at = (sheet.completed_at or timezone.now()) if complete else None
        sheet.revision += 1
        sheet.save()
        if complete or was_complete:
            change = "reopened" if not complete else "corrected" if was_complete else "completed"
            sheet_changed.send(Sheet, sheet=sheet, change=change)


def _contents(sheet: Sheet, entries: list[Entry]) -> object:
    return sheet.title, sheet.played_on, [(entry.pk, entry.name, entry.revision) for entry in entries]


def _rescore(entries: list[Entry]) -> bool:
    """Save each entry's result, and say whether everyone has one."""
    scores = score_all([entry.community for entry in entries])
    known = [score for score in scores if score]
    complete = len(known) == len(entries)
    places = ranks(known, last=[entry.seat for entry in entries if entry.forfeit]) if complete else []
    for seat, (entry, score) in enumerate(zip(entries, scores, strict=True)):
        entry.lines, entry.building_count = (score.lines, score.building_count) if score else ({}, 0)
        entry.rank = places[seat] if complete else None
        entry.save()
    return complete
