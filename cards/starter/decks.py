from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from cards.boards.starter_town import STARTER_TOWN
from cards.decks.picture_store import store_picture
from cards.models import Board, Card, Deck, Kind
from cards.starter.art.credit import CREDIT
from cards.starter.art.deck import StarterImage, starter_images
from cards.starter.completing import complete_starter_cards
from cards.starter.defis import DEFIS
from cards.starter.loading import claim_new
from cards.starter.surprises import SURPRISES

DECK_NAMES = {Kind.IMAGE: "Théâtre d’ombres", Kind.DEFI: "Défis de Tablée", Kind.SURPRISE: "La vie d’écrivain"}


def load_board_and_decks() -> None:
    if claim_new("board", ["town"]):
        Board.objects.create(name="Plumeville", layout=STARTER_TOWN.as_json(), is_default=True)
    _load_deck(Kind.IMAGE, {image.key: partial(_image_fields, image) for image in starter_images()})
    _load_deck(Kind.DEFI, {key: fields.copy for key, fields in DEFIS.items()})
    _load_deck(Kind.SURPRISE, {key: fields.copy for key, fields in SURPRISES.items()})
    complete_starter_cards()


def _image_fields(image: StarterImage) -> dict[str, Any]:
    picture = store_picture(image.svg().encode(), "svg")
    return {"title": image.title, "description": image.description, "credit": CREDIT, "picture": picture}


def _load_deck(kind: Kind, cards: Mapping[str, Callable[[], dict[str, Any]]]) -> None:
    if claim_new("deck", [kind]):
        Deck.objects.create(kind=kind, name=DECK_NAMES[kind], is_default=True, is_starter=True)
    new = claim_new(kind, cards)
    if new and (deck := Deck.objects.filter(kind=kind, is_starter=True).first()):
        rows = [Card(deck=deck, uid=key, **fields()) for key, fields in cards.items() if key in new]
        Card.objects.bulk_create(rows, ignore_conflicts=True)
