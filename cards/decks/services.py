"""Changing decks and cards. No game is touched: games hold versions of their own."""

from collections.abc import Iterable, Mapping
from copy import copy
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from cards.decks.languages import leaves_english_behind
from cards.decks.selectors import identities, identity
from cards.history.recording import recording
from cards.models import Card, Change, Deck, new_card_id
from cards.toolkit.refusals import Conflict, Refusal
from cards.toolkit.text import clean_line, fold, is_blank

LONGEST_DECK_NAME = 80
CONTENT: tuple[str, ...] = (
    "title",
    "text",
    "picture",
    "description",
    "credit",
    "family",
    "level",
    "constraints",
    "effect",
)
CONTENT += ("title_en", "text_en", "description_en", "task_en", "constraints_en", "same_task")


def clean_deck_name(deck: Deck, name: str) -> str:
    name = clean_line(name)
    if is_blank(name) or len(name) > LONGEST_DECK_NAME:
        raise Refusal(_("Le nom d’un paquet compte de 1 à %(limit)d caractères.") % {"limit": LONGEST_DECK_NAME})
    others = Deck.objects.filter(kind=deck.kind, listed=True).exclude(pk=deck.pk)
    if deck.listed and any(fold(other.name) == fold(name) for other in others):
        raise Conflict(_("Un paquet de cette sorte s’appelle déjà « %(name)s ».") % {"name": name})
    return name


def create_deck(*, kind: str, name: str, listed: bool = True) -> Deck:
    deck = Deck(kind=kind, listed=listed)
    rename_deck(deck=deck, name=name)
    return deck


def rename_deck(*, deck: Deck, name: str) -> None:
    deck.name = clean_deck_name(deck, name)
    with recording(deck):
        deck.save(update_fields=["name"] if deck.pk else None)


@transaction.atomic
def make_default(*, deck: Deck) -> None:
    if not deck.listed:
        raise Conflict(_("Un paquet privé ne peut pas être le paquet par défaut."))
    if not deck.cards.filter(is_active=True).exists():
        raise Conflict(_("Ce paquet n’a aucune carte en jeu : il ne peut pas encore être le paquet par défaut."))
    former = Deck.objects.filter(kind=deck.kind, is_default=True)
    with recording(deck, former):
        former.update(is_default=False)
        deck.is_default = True
        deck.save(update_fields=["is_default"])


def delete_deck(*, deck: Deck) -> None:
    if deck.is_default:
        raise Conflict(_("Choisissez un autre paquet par défaut avant de supprimer celui-ci."))
    deck.delete()


def fill_card(*, card: Card, values: Mapping[str, Any]) -> Card:
    """Set the fields without saving, or refuse a twin. It reads the whole deck: call it before any transaction."""
    before = identity(card)
    for name, value in values.items():
        setattr(card, name, value)
    if identity(card) != before and identity(card) in identities(card.deck.cards.exclude(pk=card.pk)):
        raise Conflict(_("Le paquet « %(deck)s » contient déjà cette carte.") % {"deck": card.deck}, code="twin")
    return card


def save_card(*, card: Card, values: Mapping[str, Any]) -> Card:
    """`values` are fields as `cards.decks.typed_cards.read_values` gives them."""
    before = copy(card)
    fill_card(card=card, values=values)
    if "english_outdated" not in values and (outdated := leaves_english_behind(before, card)) != card.english_outdated:
        card.english_outdated, values = outdated, {**values, "english_outdated": outdated}
    with recording(card):
        # A game may have counted a draw since the card was read.
        card.save(update_fields=[*values, "search_text"] if card.pk else None)
    return card


def restore_card(*, change: Change, latest: str = "") -> Card:
    """Put a card back as it was before this change, even a deleted one. `latest`: the last change that was seen."""
    version = change.earlier_version
    if not version or not change.deck:
        raise Refusal(_("Cette carte n’a pas de version antérieure."))
    if version["picture_id"] and not change.picture:
        raise Refusal(_("L’image de cette version a été effacée."))
    values = {name: change.picture if name == "picture" else version[name] for name in (*CONTENT, "is_active")}
    values["english_outdated"] = version.get("english_outdated", False)
    card = Card(deck=change.deck) if change.is_gone else Card.objects.filter(pk=change.object_id).first()
    if card is None:
        raise _changed_meanwhile()
    if change.is_gone and not change.deck.cards.filter(uid=version["uid"]).exists():
        card.uid = version["uid"]
    fill_card(card=card, values=values)
    with recording(card, action=Change.Action.RESTORED):
        newest = change.siblings().select_for_update().first()
        if newest is None or latest not in {"", str(newest.pk)}:
            raise _changed_meanwhile()
        card.save(update_fields=[*values, "search_text"] if card.pk else None)
        change.siblings().update(object_id=card.pk, is_gone=False)
    return card


def _changed_meanwhile() -> Conflict:
    return Conflict(_("Cette carte a changé entre-temps. Rien n’a été rétabli : relisez son historique."))


def write_cards(cards: Iterable[Card]) -> None:
    """Create these cards, or replace the content of those that have the same id in the same deck."""
    rows = [_copy(card, card.deck, card.uid) for card in cards]
    fields = [*CONTENT, "is_active", "english_outdated", "search_text"]
    with recording(Card.objects.filter(deck__in={row.deck_id for row in rows}, uid__in={row.uid for row in rows})):
        Card.objects.bulk_create(rows, 500, update_conflicts=True, unique_fields=["deck", "uid"], update_fields=fields)


@transaction.atomic
def change_cards(*, cards: QuerySet[Card], **values: object) -> int:
    if values.keys() <= {"level", "is_active"}:
        # These leave the words to search as they are.
        with recording(cards):
            return cards.update(**values)
    changed = list(cards.select_for_update(of=["self"]).prefetch_related("deck"))
    for card in changed:
        for name, value in values.items():
            setattr(card, name, value)
    write_cards(changed)
    return len(changed)


def send_cards(*, cards: QuerySet[Card], deck: Deck, move: bool) -> int:
    """Copy or move cards to a deck of their kind, leaving those that it already has. Returns how many went."""
    present, taken = identities(deck.cards.all()), set(deck.cards.values_list("uid", flat=True))
    going, renamed = [], []
    origins: dict[str, int] = {}
    for card in cards.filter(deck__kind=deck.kind).order_by("pk"):
        # A selection may span decks that hold the same card, or the same id.
        if identity(card) in present or origins.setdefault(identity(card), card.deck_id) != card.deck_id:
            continue
        if card.uid in taken:
            card.uid = new_card_id()
            renamed.append(card)
        taken.add(card.uid)
        going.append(card)
    if move:
        ids = [card.pk for card in going]
        with recording(Card.objects.filter(pk__in=ids)):
            Card.objects.bulk_update(renamed, ["uid"], 500)
            Card.objects.filter(pk__in=ids).update(deck=deck)
            Change.objects.filter(subject="card", object_id__in=ids, is_gone=False, listed=True).update(deck=deck)
    else:
        with recording(deck.cards.filter(uid__in=[card.uid for card in going])):
            # The same copy, asked for twice at once, meets its own ids.
            Card.objects.bulk_create([_copy(card, deck, card.uid) for card in going], 500, ignore_conflicts=True)
    return len(going)


def delete_cards(*, cards: QuerySet[Card]) -> int:
    with recording(cards):
        return cards.delete()[1].get("cards.Card", 0)


def _copy(card: Card, deck: Deck, uid: str) -> Card:
    content = {name: getattr(card, name) for name in (*CONTENT, "english_outdated") if name != "picture"}
    return Card(deck=deck, uid=uid, is_active=card.is_active, picture_id=card.picture_id, **content)
