from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _

from cards.buildings.card import Card
from cards.buildings.codec import card_to_json
from cards.toolkit.refusals import Refusal, Unknown
from scoring.boxes import access
from scoring.models import Box, Sheet
from scoring.sheets.ports import Standing, clubs

# The game has 15 cards of two sides.
MAX_CARDS = 60
MAX_LINEUPS = 8


def open_own_box(request: HttpRequest) -> Box:
    """The visitor's box, made if need be. Each use renews a device's cookie."""
    if request.user.pk:
        return Box.objects.get_or_create(owner_id=request.user.pk)[0]
    box = access.device_box(request) or Box.objects.create()
    Box.objects.filter(pk=box.pk).update(used_at=timezone.now())
    access.keep_on_device(request, box)
    return box


def open_box_for(request: HttpRequest, sheet: Sheet) -> Box:
    """Where this visitor's work on a sheet is remembered: in its club's box, for a member."""
    if clubs().standing_of(request, sheet) in (Standing.MEMBER, Standing.ORGANISER):
        return clubs().open_box(sheet)
    box = open_own_box(request)
    if sheet.box_id is None:
        Sheet.objects.filter(pk=sheet.pk).update(box=box)
        sheet.box = box
    return box


def remember(*, box: Box, in_play: Sequence[Card], corrected: Collection[Card] = ()) -> None:
    """Offer these cards first. Only the `corrected` ones replace a namesake: an old sheet may hold outdated values.

    A card of the site or of a club is remembered by its name alone, and so follows their edits.
    """
    if not in_play:
        return
    with _changing(box) as cards:
        for card in in_play:
            if card.any_shape and (card in corrected or card.face not in cards):
                cards[card.face] = card
        faces = [card.face for card in in_play]
        box.lineups = [faces, *(lineup for lineup in box.lineups if not set(lineup) <= set(faces))]


def edit_cards(*, box: Box, changes: Mapping[str, Card | None], added: Sequence[Card] = ()) -> None:
    """`changes` gives, by face, what becomes of a card; None removes it. No sheet changes."""
    with _changing(box) as cards:
        for face in changes:
            cards.pop(face, None)
        for card in [*filter(None, changes.values()), *added]:
            cards[card.face] = card
        renamed = {face: card.face if card else None for face, card in changes.items()}
        lineups = ([renamed.get(face, face) for face in lineup] for lineup in box.lineups)
        box.lineups = [faces for lineup in lineups if (faces := _one_side_each(lineup))]


def _one_side_each(faces: Iterable[str | None]) -> list[str]:
    return list({face.rpartition(" ")[0]: face for face in faces if face}.values())


def copy_into(*, box: Box, source: Box) -> list[Card]:
    """Gives the source's cards that were left out, because the box has other values under their name."""
    with _changing(box) as cards:
        left_out = [card for card in source.own_cards if cards.setdefault(card.face, card) != card]
        box.lineups = [*source.lineups, *box.lineups]
        box.terrains = box.terrains or source.terrains
    return left_out


def adopt_device_box(request: HttpRequest, user: Any, **signal: Any) -> None:
    """On signing in. Where the account already has a card of the same name, it keeps its own."""
    if not (found := access.device_box(request)):
        return
    if not (own := Box.objects.filter(owner=user).first()):
        Box.objects.filter(pk=found.pk).update(owner=user)
        return
    try:
        with transaction.atomic():
            if not copy_into(box=own, source=found):
                Sheet.objects.filter(box=found).update(box=own)
                found.delete()
    except Refusal:
        return  # Too many cards: they stay on the device.


def delete_forgotten_boxes() -> None:
    """Those of devices whose cookie has run out."""
    Box.objects.filter(is_personal=True, owner=None, used_at__lt=timezone.now() - access.DEVICE_LIFE).delete()


@contextmanager
def _changing(box: Box) -> Iterator[dict[str, Card]]:
    """Lock the box and lend its cards, by face."""
    with transaction.atomic():
        try:
            box.refresh_from_db(from_queryset=Box.objects.select_for_update())
        except Box.DoesNotExist as error:
            raise Unknown(_("Cette boîte a été supprimée.")) from error
        cards = {card.face: card for card in box.own_cards}
        yield cards
        if len(cards) > MAX_CARDS:
            raise Refusal(_("Une boîte garde %(n)s cartes au plus : retirez-en d’abord.") % {"n": MAX_CARDS})
        box.cards = [card_to_json(cards[face]) for face in sorted(cards)]
        distinct: dict[frozenset[str], list[str]] = {}
        for lineup in box.lineups:
            distinct.setdefault(frozenset(lineup), lineup)
        box.lineups = list(distinct.values())[:MAX_LINEUPS]
        box.used_at = timezone.now()
        box.save()
