import json

import pytest

from cards.buildings import codec, rules
from cards.buildings.card import Colour, fits_category
from cards.buildings.land import Terrain
from cards.buildings.names import fold
from cards.buildings.powers import Piece, Place, Power, PowerError, Recipient
from cards.buildings.shapes import Shape, ShapeError
from cards.buildings.starter_buildings import BUILDINGS, LINEUPS, starter_cards


@pytest.mark.parametrize(
    ("drawing", "count"), [("##", 2), ("###", 2), ("##/#.", 4), ("##/##", 1), ("###/#..", 8), (".##/##.", 4)]
)
def test_a_shape_may_be_turned_and_flipped(drawing, count):
    shape = Shape.from_text(drawing)
    assert (str(shape), len(shape.orientations)) == (drawing, count)
    assert shape.matches((row + 3, column + 1) for row, column in shape.flipped().turned().cells)


@pytest.mark.parametrize(("drawing", "code"), [("", "size"), ("#", "size"), ("#####", "size"), ("#./.#", "scattered")])
def test_a_shape_is_two_to_four_connected_cells(drawing, code):
    with pytest.raises(ShapeError, match=code):
        Shape.from_text(drawing)


@pytest.mark.parametrize(
    ("options", "turns"),
    [
        ({}, [1]),
        ({"at_once": True}, [0]),
        ({"each_turn": True}, [1, 2]),
        ({"at_once": True, "each_turn": True}, [0, 1, 2]),
    ],
)
def test_when_a_power_acts(options, turns):
    power = Power(piece=Piece.RELIC, place=Place.AROUND_THIS_BUILDING, **options)
    assert [turn for turn in range(3) if power.acts(turn)] == turns


@pytest.mark.parametrize(
    ("piece", "place", "recipient", "code"),
    [
        (Piece.JUNK, Place.AROUND_A_BUILDING, Recipient.OWNER, "junk_for_owner"),
        (Piece.RELIC, Place.ON_A_BUILDING, Recipient.OWNER, "only_inhabitants_on_buildings"),
        (Piece.JUNK, Place.AROUND_THIS_BUILDING, Recipient.EACH_NEIGHBOUR, "this_building_elsewhere"),
    ],
)
def test_a_power_cannot_break_the_rules(piece, place, recipient, code):
    with pytest.raises(PowerError, match=code):
        Power(piece=piece, place=place, recipient=recipient)


def test_every_starter_card_comes_back_from_json():
    for card in (design.card(colour) for design in BUILDINGS for colour in Colour):
        assert codec.card_from_json(json.loads(json.dumps(codec.card_to_json(card)))) == card


def test_a_stored_rule_stays_readable():
    stored = {"kind": "largest_segment", "points": 2, "bonus": 3, "terrain": "water", "ties_win": False, "once": True}
    rule = codec.rule_from_json(stored)
    assert rule == rules.LargestSegment(points=2, bonus=3, terrain=Terrain.WATER, ties_win=False, once=True)
    assert rule.terrain is Terrain.WATER


def test_starter_content_is_fifteen_buildings_in_three_categories_and_four_mixes():
    categories = [lineup for lineup in LINEUPS if not lineup.is_mix]
    assert (len(BUILDINGS), len(categories), len(LINEUPS)) == (15, 3, 7)
    assert sorted(key for lineup in categories for key, _ in lineup.picks) == sorted(b.key for b in BUILDINGS)
    assert all(fits_category(card.shape for card in starter_cards(lineup)) for lineup in LINEUPS)
    assert all(design.unofficial for design in BUILDINGS)


def test_starter_content_bears_none_of_the_names_known_from_the_box():
    box = "Observatoire, Terrain de sport, Infrastructure, Commerces, Loisirs, Voisins hostiles, Sérénité"
    box += ", Popularité avant tout, Prime de récupération"
    assert not {fold(name) for name in box.split(",")} & {fold(each.name) for each in (*BUILDINGS, *LINEUPS)}
