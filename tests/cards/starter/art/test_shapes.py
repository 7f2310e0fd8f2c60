"""Shapes, their stored measures, and the tools that keep them."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from cards.starter.art.figures import LEFT, RIGHT, Figure
from cards.starter.art.palettes import PALETTES
from cards.starter.art.scene import Scene
from cards.starter.art.shapes import catalogue, own_drawings, stored_measures
from cards.starter.art.tools import sheets
from cards.starter.art.tools.measure import measure_shape
from cards.starter.art.tools.raster import render


def test_stored_boxes_match_the_drawings():
    assert set(stored_measures()) == set(catalogue())
    for name, stored in stored_measures().items():
        fresh, kept = ([float(side) for side in entry["box"].split()] for entry in (measure_shape(name), stored))
        assert fresh == pytest.approx(kept, abs=0.7), f"{name}: run python -m cards.starter.art.tools.measure"


def test_our_own_drawings_are_those_without_an_openmoji():
    assert set(own_drawings()) == {name for name, shape in catalogue().items() if not shape.openmoji}


def test_every_eye_is_on_its_animal():
    figures = (Figure(name, 250, 500, 400) for name, shape in catalogue().items() if shape.eyes)
    astray = [
        figure.name
        for figure in figures
        if max(abs(a - b) for a, b in zip(figure.head, figure.nearest(*figure.head), strict=True)) > figure.cell * 0.75
    ]
    assert astray == []


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.sampled_from(sorted(catalogue())), st.integers(60, 400), st.sampled_from([LEFT, RIGHT]))
def test_a_figure_is_drawn_where_it_says_it_is(name, size, facing):
    scene = Scene(PALETTES["noon"], name)
    figure = Figure(name, 250, 500, size, facing=facing).draw(scene.at(1).subject())
    drawn = render(scene.svg(showing="subject"), 250).getchannel("A").getbbox()
    stated = (250 - figure.width / 2, figure.top, 250 + figure.width / 2, 500)
    assert [side * 2 for side in drawn] == pytest.approx(stated, abs=5)
    assert max(figure.width, figure.height) == pytest.approx(size)


def test_facing_turns_the_head_whichever_way_the_drawing_looks():
    for name in ("elephant", "dinosaur"):
        assert (
            Figure(name, 250, 500, 200, facing=LEFT).head[0] < 250 < Figure(name, 250, 500, 200, facing=RIGHT).head[0]
        )


@pytest.mark.parametrize(("options", "mode"), [(["bottle", "--grey"], "L"), (["--shapes", "fox"], "RGB")])
def test_a_contact_sheet_shows_what_was_asked_for(tmp_path, options, mode):
    sheets.main([str(tmp_path), "--width", "60", *options])
    [path] = tmp_path.iterdir()
    with Image.open(path) as sheet:
        assert sheet.mode == mode
        assert len(sheet.crop((14, 14, 74, 98)).getcolors(10_000)) > 20


def test_an_unknown_name_is_reported(tmp_path, capsys):
    with pytest.raises(SystemExit):
        sheets.main([str(tmp_path), "unicorn"])
    assert "nothing is named unicorn" in capsys.readouterr().err
