"""Gives starter cards their English and their layouts, once, in whichever deck they are and whenever they came."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from cards.models import Card, Kind, Picture
from cards.starter.art.credit import CREDIT
from cards.starter.art.deck import starter_images
from cards.starter.defis import DEFIS
from cards.starter.english import Fields, english_defis, english_images, english_surprises
from cards.starter.loading import claim_new
from cards.starter.surprises import SURPRISES


def complete_starter_cards() -> None:
    images = {image.key: vars(image) for image in starter_images()}
    _give_layouts(images)
    _give_english(Kind.IMAGE, images, english_images())
    _give_english(Kind.DEFI, DEFIS, english_defis())
    _give_english(Kind.SURPRISE, SURPRISES, english_surprises())


def _give_layouts(images: Mapping[str, Fields]) -> None:
    pictures = defaultdict(set)
    for card in _cards(Kind.IMAGE, claim_new("layout", images)):
        ours = images[card.uid]
        is_ours = card.credit == CREDIT or card.description == ours["description"]
        if is_ours and card.picture and card.picture.extension == "svg":
            pictures[ours["layout"]].add(card.picture_id)
    for layout, digests in pictures.items():
        Picture.objects.filter(pk__in=digests).update(layout=layout)


def _give_english(kind: Kind, french: Mapping[str, Fields], english: Mapping[str, Fields]) -> None:
    cards = _cards(kind, claim_new(f"english-{kind}", english))
    translated = [card for card in cards if _reads_as(card, french[card.uid]) and not card.english]
    for card in translated:
        for name, value in english[card.uid].items():
            setattr(card, name, value)
        if card.title != french[card.uid].get("title"):
            card.title_en = ""
    fields = [*next(iter(english.values())), "search_text"]
    Card.objects.bulk_create(translated, 500, update_conflicts=True, unique_fields=["id"], update_fields=fields)


def _cards(kind: Kind, uids: Iterable[str]) -> list[Card]:
    return list(Card.objects.filter(deck__kind=kind, uid__in=uids).select_related("picture"))


def _reads_as(card: Card, ours: Fields) -> bool:
    """Our English would betray a card whose French an editor has rewritten."""
    return (card.text, card.description, card.constraints, card.effect.get("task")) == (
        ours.get("text", ""),
        ours.get("description", ""),
        ours.get("constraints", {}),
        ours.get("effect", {}).get("task"),
    )
