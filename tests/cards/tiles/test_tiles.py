import re
from collections import Counter
from xml.etree import ElementTree

import pytest
from django.template.loader import render_to_string
from django.urls import reverse
from hypothesis import given
from hypothesis import strategies as st

from cards.starter.loading import load_starter_content
from cards.tiles import drawing
from cards.tiles.models import LandTile
from cards.tiles.selectors import tiles_in_play
from cards.tiles.starter_tiles import starter_tiles
from cards.tiles.tile import PLOTS, SOURCE_TEXT, Tile

TILES = starter_tiles()
ORDINARY = [tile for tile in TILES.values() if not tile.source and not tile.start]
any_tile = st.tuples(*[st.sampled_from(list(PLOTS.values()))] * 4).map(Tile)
FIELDS = {"top_left": "F+", "top_right": "F", "bottom_left": "E*b", "bottom_right": "A", "in_play": "on"}


def test_there_are_104_tiles_and_only_sources_repeat():
    assert Counter((tile.start, tile.source) for tile in TILES.values()) == {
        (True, False): 4,
        (False, True): 10,
        (False, False): 90,
    }
    shapes = {min(str(tile.turned(turns)) for turns in range(4)) for tile in TILES.values()}
    assert len(shapes) == 4 + 1 + 90


def test_no_terrain_or_relic_is_favoured_and_most_tiles_have_a_gear():
    plots = [plot for tile in ORDINARY for plot in tile.plots]
    assert set(Counter(plot.terrain for plot in plots).values()) == {72}
    assert len(set(Counter(plot.terrain for plot in plots if plot.gear).values())) == 1
    relics = Counter(plot.relic for plot in plots if plot.relic).values()
    assert (len(relics), max(relics) - min(relics)) == (4, 1)
    assert sum(any(plot.gear for plot in tile.plots) for tile in ORDINARY) == 85
    assert {len({plot.terrain for plot in tile.plots}) for tile in ORDINARY} == {1, 2, 3, 4}


@given(any_tile)
def test_a_tile_survives_its_text_and_four_turns(tile):
    assert Tile.from_text(str(tile)) == tile == tile.turned().turned(3)


@pytest.mark.parametrize("text", ["", "F F / F", "F F / F Z", "S S / S E", "F+*b F / F F"])
def test_what_is_not_a_tile_is_refused(text):
    with pytest.raises(ValueError, match="Not a tile"):
        Tile.from_text(text)


def test_every_drawing_is_well_formed_and_uses_shapes_that_exist():
    sprite = render_to_string("tiles/sprite.svg")
    pictures = "".join(drawing.picture(number, tile) for number, tile in TILES.items())
    whole = ElementTree.fromstring(f"<all>{sprite}{pictures}</all>")
    used = {element.get("href")[1:] for element in whole.iter("use")}
    assert used <= set(re.findall(r'id="([\w-]+)"', sprite))
    assert {"gear", "source", "relic-tube", "forest-edge"} <= used


def test_an_admin_sees_edits_and_adds_tiles(admin_client):
    listing = reverse("admin:tiles_landtile_changelist")
    assert admin_client.get(listing).content.decode().count('class="tile-picture"') == 104
    assert admin_client.get(listing, {"shows": "S"}).context["cl"].result_count == 10
    change = reverse("admin:tiles_landtile_change", args=[LandTile.objects.get(number=20).pk])
    assert admin_client.get(change).status_code == 200
    admin_client.post(change, FIELDS)
    admin_client.post(reverse("admin:tiles_landtile_add"), FIELDS | {"source": "on"})
    assert (str(tiles_in_play()[20]), str(tiles_in_play()[201])) == ("F+ F / E*b A", SOURCE_TEXT)
    assert "#relic-gadget" in admin_client.get(reverse("admin:tiles_preview"), FIELDS).content.decode()


@pytest.mark.parametrize("fault", [{"top_left": "Z"}, {"source": "on", "start": "on"}])
def test_the_admin_refuses_an_impossible_tile(admin_client, fault):
    answer = admin_client.post(reverse("admin:tiles_landtile_add"), FIELDS | fault)
    assert answer.context["errors"]
    assert LandTile.objects.count() == 104


def test_an_upgrade_neither_overwrites_nor_brings_back_a_tile(db):
    LandTile.objects.filter(number=20).update(plots="F F / F F")
    LandTile.objects.filter(number=21).delete()
    load_starter_content()
    assert (str(tiles_in_play()[20]), 21 in tiles_in_play()) == ("F F / F F", False)
