from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from datetime import date, timedelta

from django.contrib.auth.base_user import AbstractBaseUser
from django.contrib.auth.models import AnonymousUser
from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from cards.buildings.card import Card
from cards.buildings.codec import card_to_json
from cards.buildings.names import fold
from cards.toolkit import news
from cards.toolkit.refusals import Conflict, Forbidden, Refusal, Unknown
from cards.toolkit.text import clean_line
from scoring.models import CARDS_IN_PLAY, MAX_PLAYERS, MIN_PLAYERS, NAME_LENGTH, TITLE_LENGTH, Box, Entry, Sheet
from scoring.notation.storage import community_to_json
from scoring.rules.grid import Grid
from scoring.rules.pad import Pad
from scoring.rules.score import ranks
from scoring.rules.table import Community, score_all
from scoring.sheets.ports import Change, clubs

BLANK_SHEET_LIFE = timedelta(days=30)

Writer = AbstractBaseUser | AnonymousUser | None


def start_sheet(
    *,
    names: Sequence[str],
    title: str = "",
    played_on: date | None = None,
    fixed_players: bool = False,
    categories: Collection[int] = (),
    maker_id: int | None = None,
    in_play: Sequence[Card] = (),
    box: Box | None = None,
) -> Sheet:
    """`names` are in seat order. `categories` are private ones whose cards the sheet may also use."""
    _check_player_count(len(names))
    sheet = Sheet(
        title=_line(title, TITLE_LENGTH),
        played_on=played_on or timezone.localdate(),
        fixed_players=fixed_players,
        categories=list(categories),
        maker_id=maker_id,
        cards=_frozen(in_play),
        box=box,
    )
    entries = [Entry(sheet=sheet, seat=seat, name=_name(name)) for seat, name in enumerate(names)]
    with transaction.atomic():
        sheet.save()
        Entry.objects.bulk_create(entries)
    return sheet


@transaction.atomic
def create_finished_sheet(
    *, players: Sequence[tuple[str, Grid | None]], title: str = "", forfeits: Collection[int] = ()
) -> Sheet:
    """The sheet of an online game, which nobody can correct. The seats in `forfeits` rank last.

    A game stopped before any move has no grids, and so no winner.
    """
    sheet = start_sheet(names=[name for name, _grid in players], title=title, fixed_players=True)
    with _changing(sheet) as entries:
        sheet.read_only = True
        for entry, (_player, grid) in zip(entries, players, strict=True):
            _fill(entry, grid)
            entry.forfeit = entry.seat in forfeits
    return sheet


def enter_columns(
    *,
    sheet: Sheet,
    columns: Mapping[int, Community],
    seen: Mapping[int, int] | None = None,
    correcting: bool = True,
    by: Writer = None,
) -> None:
    """Fill in the entries with these ids, all or none.

    `seen` holds the revision that the writer started from, so that two phones never overwrite each other unawares.
    Without `correcting`, a sheet that is already complete is refused.
    """
    if not columns:
        return
    with _changing(sheet, by) as entries:
        by_id = {entry.pk: entry for entry in entries}
        stale = []
        for pk, community in columns.items():
            if (entry := by_id.get(pk)) is None:
                raise Unknown(_("Ce joueur a été retiré de la feuille."))
            if entry.community == community:
                continue
            if sheet.read_only or (sheet.completed_at and not correcting):
                raise Forbidden(_("La feuille est complète : seule la personne qui l’a créée peut la corriger."))
            if seen and seen.get(pk, entry.revision) != entry.revision:
                stale.append(entry)
            _fill(entry, community)
        if stale:
            message = _("%(name)s : cette colonne vient de changer ailleurs.")
            raise Conflict(" ".join(message % {"name": entry} for entry in stale))


def set_cards(
    *, sheet: Sheet, cards: Sequence[Card], by: Writer = None, renamed: Mapping[Card, Card] | None = None
) -> None:
    """Say which cards are in play. The buildings already entered follow a card that is corrected.

    `renamed` pairs those whose name changed along with their rule.
    """
    frozen = _frozen(cards)
    with _changing(sheet, by) as entries:
        if sheet.read_only:
            raise Forbidden(_("Les cartes d’une partie en ligne ne se corrigent pas."))
        successors = _successors(sheet.in_play, cards) | dict(renamed or {})
        sheet.cards = frozen
        for entry in entries:
            if (followed := _following(entry.community, successors, cards)) != entry.community:
                _fill(entry, followed)


def _frozen(cards: Sequence[Card]) -> list[dict[str, object]] | None:
    if len(cards) > CARDS_IN_PLAY:
        raise Refusal(_("Une partie se joue avec cinq cartes."))
    names = [fold(card.name) for card in cards]
    if twice := next((card for card in cards if names.count(fold(card.name)) > 1), None):
        raise Refusal(_("« %(name)s » est en jeu deux fois : gardez une seule de ses faces.") % {"name": twice.name})
    return [card_to_json(card) for card in cards] or None


def _successors(before: Sequence[Card], after: Sequence[Card]) -> dict[Card, Card]:
    """A card is known again by its name or, when only that changed, by its place."""
    by_name, former = {fold(card.name): card for card in after}, {fold(card.name) for card in before}
    pairs = zip(before, after, strict=False)
    renamed = {old: new for old, new in pairs if old.rule == new.rule and fold(new.name) not in former}
    return renamed | {old: by_name[fold(old.name)] for old in before if fold(old.name) in by_name}


def _following(community: Community, successors: Mapping[Card, Card], in_play: Sequence[Card]) -> Community:
    faces = {card.face: card for card in in_play}

    def follow(card: Card) -> Card:
        return successors.get(card) or faces.get(card.face, card)

    if isinstance(community, Pad):
        return community.with_cards({built.card: follow(built.card) for built in community.built})
    if isinstance(community, Grid):
        values = community.buildings.items()
        return replace(community, buildings={n: follow(each) if isinstance(each, Card) else each for n, each in values})
    return None


def rearrange(
    *, sheet: Sheet, title: str, played_on: date, players: Sequence[tuple[int | None, str]] | None, by: Writer = None
) -> None:
    """`players` are (entry id, name) in their new seat order; a newcomer has no id, and whoever is left out goes."""
    title, names = _line(title, TITLE_LENGTH), [_name(name) for _pk, name in players or ()]
    with _changing(sheet, by) as entries:
        sheet.title, sheet.played_on = title, played_on
        if players is None or sheet.fixed_players:
            return
        _check_player_count(len(players))
        before = {entry.pk: entry for entry in entries}
        entries[:] = [before.pop(pk) if pk in before else Entry(sheet=sheet) for pk, _player in players]
        Entry.objects.filter(pk__in=list(before)).delete()
        for seat, (entry, name) in enumerate(zip(entries, names, strict=True)):
            entry.seat, entry.name = seat, name


@transaction.atomic
def rename_player(*, sheet: Sheet, seat: int, name: str) -> None:
    """An empty name erases it, and the column reads "Joueur 2". No result changes, so no signal is sent."""
    refresh_pages(sheet=sheet)
    sheet.entries.filter(seat=seat).update(name=_name(name))


def refresh_pages(*, sheet: Sheet) -> None:
    """Have the sheet's open pages drawn again. One that nobody wrote on keeps its revision, 0."""
    Sheet.objects.filter(pk=sheet.pk, revision__gt=0).update(revision=F("revision") + 1)
    news.publish(Sheet.topic_of(sheet.pk))


@transaction.atomic
def revoke_links(*, sheets: QuerySet[Sheet]) -> int:
    """End the correction and player links handed out so far, and the rights that opening them gave."""
    for pk in sheets.values_list("pk", flat=True):
        news.publish(Sheet.topic_of(pk))
    return sheets.update(links_version=F("links_version") + 1)


@transaction.atomic
def delete_sheet(*, sheet: Sheet, by: Writer = None) -> None:
    clubs().sheet_changed(sheet, "deleted", by)
    news.publish(Sheet.topic_of(sheet.pk))
    sheet.delete()


def recount_lone_zeros() -> None:
    """Score again the stored pads whose lone 0 is counted as a building."""
    suspects = Entry.objects.filter(building_count=1, lines__buildings=0, content__has_key="pad")
    for sheet in Sheet.objects.filter(pk__in=suspects.values("sheet")):
        with _changing(sheet) as entries:
            for entry in entries:
                if isinstance(pad := entry.community, Pad) and pad.building_count != entry.building_count:
                    _fill(entry, replace(pad, buildings=()))


def delete_blank_sheets() -> None:
    """Sheets that were started and never written on."""
    for sheet in Sheet.objects.filter(revision=0, created_at__lt=timezone.now() - BLANK_SHEET_LIFE)[:200]:
        delete_sheet(sheet=sheet)


def _check_player_count(count: int) -> None:
    if not MIN_PLAYERS <= count <= MAX_PLAYERS:
        raise Refusal(_("Une feuille compte de 2 à 4 joueurs."))


def _name(name: str) -> str:
    return _line(name, NAME_LENGTH)


def _line(text: str, length: int) -> str:
    """Cut before it is cleaned too, since normalising a long run of accents is slow."""
    return clean_line(text[: 10 * length])[:length]


def _fill(entry: Entry, community: Community) -> None:
    entry.content, entry.community = community_to_json(community), community
    entry.revision += 1


@contextmanager
def _changing(sheet: Sheet, by: Writer = None) -> Iterator[list[Entry]]:
    """Lock the sheet and lend its entries; if anything changed, score the table again, save, and tell higher apps."""
    with transaction.atomic():
        try:
            sheet.refresh_from_db(from_queryset=Sheet.objects.select_for_update())
        except Sheet.DoesNotExist as error:
            raise Unknown(_("Cette feuille a été supprimée.")) from error
        entries = list(Entry.objects.filter(sheet=sheet))
        before, names = _contents(sheet, entries), {entry.pk: entry.name for entry in entries}
        yield entries
        if _contents(sheet, entries) == before:
            return
        was_complete, complete = sheet.completed_at is not None, _rescore(entries)
        sheet.completed_at = (sheet.completed_at or timezone.now()) if complete else None
        sheet.revision += 1
        sheet.save()
        news.publish(Sheet.topic_of(sheet.pk))
        if named := [entry for entry in entries if entry.name != names.get(entry.pk)]:
            clubs().columns_named(sheet, named)
        if complete or was_complete:
            change: Change = "reopened" if not complete else "corrected" if was_complete else "completed"
            clubs().sheet_changed(sheet, change, by)


def _contents(sheet: Sheet, entries: list[Entry]) -> object:
    return sheet.title, sheet.played_on, sheet.cards, [(entry.pk, entry.name, entry.revision) for entry in entries]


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
