"""Reterra score sheets kept for a club. A sheet's play follows the sheet through every correction."""

from collections.abc import Sequence
from datetime import date
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from cards.toolkit.refusals import Conflict, Refusal
from games.accounts.models import User
from games.clubs.models import Club, ClubSheet, Player, Removal, SheetColumn, Source
from games.clubs.rules.results import Finish
from games.clubs.services import plays
from games.clubs.services.locking import lock
from games.clubs.services.titles import RETERRA
from scoring.models import Sheet
from scoring.selectors import results
from scoring.services import start_sheet


@transaction.atomic
def start_club_sheet(
    *, club: Club, players: Sequence[Player], played_on: date | None = None, by: User | None = None
) -> Sheet:
    categories = list(club.categories.values_list("category", flat=True))
    names = [player.name for player in players]
    sheet = start_sheet(names=names, played_on=played_on, categories=categories, maker_id=by.pk if by else None)
    attach_sheet(club=club, sheet=sheet, players=players, by=by)
    return sheet


@transaction.atomic
def attach_sheet(*, club: Club, sheet: Sheet, players: Sequence[Player | None], by: User | None = None) -> None:
    """Say who is in each column, in seat order. None is a guest."""
    entries, named = list(sheet.entries.all()), [player for player in players if player]
    if sheet.read_only:
        raise Conflict(_("Une partie en ligne compte si sa table a été ouverte depuis le club."))
    if ClubSheet.objects.get_or_create(sheet=sheet, defaults={"club": club})[0].club_id != club.pk:
        raise Conflict(_("Cette feuille compte déjà pour un autre club."))
    if len(players) != len(entries) or len(set(named)) != len(named):
        raise Refusal(_("Choisissez un joueur différent pour chaque colonne."))
    SheetColumn.objects.filter(entry__sheet=sheet).delete()
    SheetColumn.objects.bulk_create(
        SheetColumn(entry=entry, player=player) for entry, player in zip(entries, players, strict=True) if player
    )
    _count(club, sheet, by=by)


def follow_sheet(sheet: Sheet, change: str, **signal: Any) -> None:
    if link := ClubSheet.objects.filter(sheet=sheet).select_related("club").first():
        _count(link.club, sheet, is_gone=change == "deleted")


def _count(club: Club, sheet: Sheet, *, by: User | None = None, is_gone: bool = False) -> None:
    lock(club)
    play = club.plays.filter(source=Source.SHEET, key=sheet.code).first()
    columns = [] if is_gone else results(sheet=sheet)
    if not columns:
        if play:
            plays.delete_play(play=play, by=by, removal=Removal.BY_SOURCE)
        return
    links = SheetColumn.objects.filter(entry__sheet=sheet).select_related("entry", "player")
    players = {link.entry.seat: link.player for link in links}
    seats = [plays.Seated(players.get(c.seat), Finish(c.rank, c.rank == 1, c.total), c.lines) for c in columns]
    outcome = plays.Outcome(club.titles.get(kind=RETERRA), sheet.played_on, seats)
    if not play:
        by = by or sheet.maker
        plays.record_play(club=club, outcome=outcome, source=Source.SHEET, key=sheet.code, by=by, sheet=sheet)
        return
    plays.correct_play(play=play, outcome=outcome, by=by)
    if play.removed == Removal.BY_SOURCE:
        plays.restore_play(play=play, by=by)
