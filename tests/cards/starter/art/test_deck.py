"""The deck as data: its size, its variety and its words."""

import re
from collections import Counter

import pytest

from cards.starter.art.backdrops import BACKDROPS, PLACES, Place
from cards.starter.art.deck import starter_images
from cards.starter.art.layouts import LAYOUTS
from cards.starter.art.palettes import PALETTES
from cards.starter.art.people import PEOPLE
from cards.starter.art.shapes import catalogue

CARDS = starter_images()
PEOPLE_IN_FRENCH = {
    "child": "enfant",
    "girl": "fillette",
    "boy": "garçon",
    "grandmother": "vieille dame",
    "grandfather": "vieil homme",
    "traveller": "voyageur",
    "postman": "facteur",
    "king": "roi",
    "lady": "dame",
    "explorer": "astronaute|scaphandrier",
}


def test_the_deck_is_as_large_as_the_box():
    assert len(CARDS) == 220


@pytest.mark.parametrize("field", ["key", "title", "description"])
def test_no_two_cards_share(field):
    counts = Counter(getattr(card, field) for card in CARDS)
    assert [value for value, count in counts.items() if count > 1] == []


def test_keys_are_short_slugs():
    assert [card.key for card in CARDS if not re.fullmatch(r"[a-z0-9][a-z0-9-]{1,48}[a-z0-9]", card.key)] == []


def test_a_layout_tells_three_stories_at_most():
    assert max(Counter(card.layout for card in CARDS).values()) <= 3


@pytest.mark.parametrize(("field", "limit"), [("cast", 1), ("palette", 1), ("backdrop", 2)])
def test_cards_of_one_layout_differ_in(field, limit):
    counts = Counter((card.layout, getattr(card, field)) for card in CARDS)
    assert [pair for pair, count in counts.items() if count > limit] == []


@pytest.mark.parametrize(("field", "known"), [("layout", LAYOUTS), ("backdrop", BACKDROPS), ("palette", PALETTES)])
def test_the_deck_uses_every(field, known):
    assert {getattr(card, field) for card in CARDS} == set(known)


def test_each_layout_accepts_its_backdrop():
    assert [card.key for card in CARDS if PLACES[card.backdrop] not in LAYOUTS[card.layout].places] == []


def test_the_deck_goes_indoors_and_on_the_water():
    places = Counter(PLACES[card.backdrop] for card in CARDS)
    assert min(places[place] for place in Place) >= 20


def test_a_third_of_the_cards_show_no_person():
    assert sum(card.witness not in PEOPLE for card in CARDS) >= len(CARDS) / 3


def test_a_description_names_everyone_and_everything_in_the_cast():
    words = {name: shape.french.replace("-", "s?-") for name, shape in catalogue().items()} | PEOPLE_IN_FRENCH
    unnamed = [
        (card.key, name)
        for card in CARDS
        for name in filter(None, (*card.cast, card.witness))
        if not re.search(rf"\b({words[name]})[sx]?\b", card.description, re.IGNORECASE)
    ]
    assert unnamed == []


def test_descriptions_are_short_sentences_with_french_typography():
    for card in CARDS:
        assert re.fullmatch(r"[A-ZÀÉ].{60,200}\.", card.description), card.key
        assert not re.search(r"""['"]| [;:?!]|\w[;:?!]""", f"{card.title} {card.description}"), card.key


def test_descriptions_hold_for_a_mirrored_picture():
    assert [card.key for card in CARDS if re.search(r"\b(gauche|droite)\b", card.description)] == []
