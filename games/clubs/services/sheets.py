"""Reterra score sheets kept for a club. A sheet's play follows the sheet through every correction."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import date
from typing import Any

from django.contrib.auth.models import AnonymousUser
from django.db import transaction
from django.utils.translation import gettext as _

from cards.toolkit.refusals import Conflict, Refusal
from games.accounts.models import User
from games.clubs.models import Club, ClubSheet, Player, Removal, SheetColumn, Source
from games.clubs.rules.names import name_key
from games.clubs.rules.results import Finish
from games.clubs.services import boxes, plays
from games.clubs.services.locking import lock
from games.clubs.services.naming import by_spelling
from games.clubs.services.titles import RETERRA
from scoring.boxes.selectors import Offer
from scoring.boxes.services import remember
from scoring.models import Entry, Sheet
from scoring.sheets.selectors import results
from scoring.sheets.services import refresh_pages, rename_player, revoke_links, start_sheet


@transaction.atomic
def start_club_sheet(
    *, club: Club, players: Sequence[Player], played_on: date | None = None, by: User | None = None
) -> Sheet:
    content = boxes.content_of(club)
    sheet = start_sheet(
        names=[player.name for player in players],
        played_on=played_on,
        categories=content.categories,
        maker_id=by.pk if by else None,
        in_play=next(iter(Offer(None, content).played()), ()),
    )
    attach_sheet(club=club, sheet=sheet, players=players, by=by)
    return sheet


@transaction.atomic
def attach_sheet(*, club: Club, sheet: Sheet, players: Sequence[Player | None], by: User | None = None) -> None:
    """Say who is in each column, in seat order. None is a guest. A column never keeps another player's name."""
    # First, as it locks the sheet: its other writers also take the sheet before the club.
    refresh_pages(sheet=sheet)
    entries, named = list(Entry.objects.filter(sheet=sheet)), [player for player in players if player]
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
    roster = by_spelling(club.players.all())
    for entry, player in zip(entries, players, strict=True):
        if player and (not entry.name or roster.get(name_key(entry.name), player) != player):
            rename_player(sheet=sheet, seat=entry.seat, name=player.name)
    lock(club)
    _count(club, sheet, by=by, recorder=by or sheet.maker)
    if sheet.cards:
        with suppress(Refusal):  # A full box must not keep the game from counting.
            remember(box=boxes.open_box(club), in_play=sheet.in_play)


def attach_again(*, club: Club, sheet: Sheet, again: Sheet, by: User) -> None:
    """Each column counts for whoever had that seat on the earlier sheet."""
    links = SheetColumn.objects.filter(entry__sheet=sheet).select_related("entry", "player")
    players = {link.entry.seat: link.player for link in links}
    attach_sheet(club=club, sheet=again, players=[players.get(entry.seat) for entry in again.entries.all()], by=by)


def revoke_sheet_links(*, club: Club) -> int:
    """End every correction and player link handed out for the club's sheets, and say how many sheets that is."""
    return revoke_links(sheets=Sheet.objects.filter(club_sheet__club=club))


def follow_names(sheet: Sheet, entries: Sequence[Entry]) -> None:
    """A column that takes a roster player's name becomes theirs. Any other name is a nickname, and moves nothing."""
    if not (club := Club.objects.filter(sheets__sheet=sheet).first()):
        return
    roster = by_spelling(club.players.all())
    moved = {entry: player for entry in entries if (player := roster.get(name_key(entry.name)))}
    SheetColumn.objects.filter(entry__in=list(moved)).delete()
    for entry, player in moved.items():
        if other := Entry.objects.filter(sheet=sheet, club_link__player=player).first():
            message = _(
                "La colonne « %(column)s » compte déjà pour %(name)s. "
                "Pour une autre personne du même nom, ajoutez une initiale."
            )
            raise Refusal(message % {"column": other, "name": player})
        SheetColumn.objects.create(entry=entry, player=player)


def unlike_their_names(sheet: Sheet) -> list[tuple[Entry, Player | None]]:
    """The columns that count for nobody, or for a player whose name they do not bear."""
    links = SheetColumn.objects.filter(entry__sheet=sheet).select_related("player")
    players = {link.entry_id: link.player for link in links}
    columns = [(entry, players.get(entry.pk)) for entry in sheet.entries.all()]
    return [(entry, player) for entry, player in columns if not player or name_key(entry.name) != player.key]


def follow_sheet(sheet: Sheet, change: str, by: User | AnonymousUser | None = None, **signal: Any) -> None:
    if not (club := Club.objects.filter(sheets__sheet=sheet).first()):
        return
    lock(club)
    latest = club.changes.order_by("-pk").values_list("pk", flat=True).first() or 0
    _count(club, sheet, by=by if isinstance(by, User) else None, recorder=sheet.maker, is_gone=change == "deleted")
    if by and by.is_anonymous:
        club.changes.filter(pk__gt=latest).update(note=_("Par un lien de la feuille, sans compte."))


def _count(club: Club, sheet: Sheet, *, by: User | None, recorder: User | None, is_gone: bool = False) -> None:
    """The club must be locked. A new play is the `recorder`'s to correct, whoever filled in the last column."""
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
        plays.record_play(club=club, outcome=outcome, source=Source.SHEET, key=sheet.code, by=recorder, sheet=sheet)
        return
    plays.correct_play(play=play, outcome=outcome, by=by)
    if play.removed == Removal.BY_SOURCE:
        plays.restore_play(play=play, by=by)
