"""The pictures themselves: safe, self-contained, repeatable and readable."""

import hashlib
import os
import re
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import pytest
import typst
from PIL import Image, ImageChops, ImageStat

from cards.starter.art.deck import starter_images
from cards.starter.art.layouts import LAYOUTS
from cards.starter.art.layouts.registry import Layout
from cards.starter.art.scene import WHOLE_CARD
from cards.starter.art.shapes import catalogue
from cards.starter.art.tools.raster import MINIMUM_CONTRAST, render, subject_contrast

CARDS = starter_images()
DRAWING_ELEMENTS = {"svg", "defs", "g", "use", "clipPath", "linearGradient", "radialGradient", "stop"}
DRAWING_ELEMENTS |= {"path", "circle", "ellipse", "rect", "line", "polygon", "polyline"}


@pytest.fixture(scope="module")
def pictures():
    return {card.key: card.svg() for card in CARDS}


def test_a_picture_holds_drawing_and_nothing_else(pictures):
    for key, svg in pictures.items():
        root = ElementTree.fromstring(svg)
        assert (root.get("viewBox"), root.get("width"), root.get("height")) == ("0 0 500 700", "500", "700"), key
        assert {element.tag.split("}")[1] for element in root.iter()} <= DRAWING_ELEMENTS, key
        attributes = {name for element in root.iter() for name in element.attrib}
        assert [name for name in attributes if name.startswith("on") or name == "style"] == [], key
        assert "".join(root.itertext()).strip() == "", key


def test_every_reference_finds_one_target_in_the_same_picture(pictures):
    for key, svg in pictures.items():
        targets = [f"#{name}" for name in re.findall(r' id="([^"]*)"', svg)]
        assert len(targets) == len(set(targets)), key
        assert set(re.findall(r'(?:href="|url\()([^")]*)', svg)) <= set(targets), key


def test_pictures_are_light(pictures):
    assert [key for key, svg in pictures.items() if len(svg.encode()) > 40_000] == []


def test_every_approved_shape_is_in_a_picture(pictures):
    assert set(re.findall(r'<g id="(\w+)"', "".join(pictures.values()))) == set(catalogue())


def test_another_process_draws_the_same_pictures_without_the_renderer(pictures):
    script = (
        "import hashlib, sys\n"
        "sys.modules['resvg_py'] = sys.modules['django'] = None\n"
        "from cards.starter.art.deck import starter_images\n"
        "print(hashlib.sha256(''.join(card.svg() for card in starter_images()).encode()).hexdigest())"
    )
    elsewhere = subprocess.check_output(
        [sys.executable, "-c", script],
        cwd=Path(__file__).parents[4],
        env=os.environ | {"PYTHONHASHSEED": "7"},
        text=True,
    )
    assert elsewhere.strip() == hashlib.sha256("".join(pictures.values()).encode()).hexdigest()


def test_every_subject_stands_out_from_what_it_covers():
    contrasts = {card.key: subject_contrast(card) for card in CARDS}
    assert {key: round(ratio, 1) for key, ratio in contrasts.items() if ratio < MINIMUM_CONTRAST} == {}


@pytest.mark.parametrize(("ink", "ratio"), [("#000000", 21), ("#767676", 4.54), ("#ffffff", 1)])
def test_contrast_is_the_wcag_ratio(monkeypatch, ink, ratio):
    def disc_on_white(scene):
        pen = scene.at(2)
        pen.fill(WHOLE_CARD, "#ffffff")
        pen.subject().disc(250, 350, 150, ink)

    monkeypatch.setitem(LAYOUTS, "sample", Layout(disc_on_white, LAYOUTS["floating"].places))
    assert subject_contrast(replace(CARDS[0], layout="sample", cast=())) == pytest.approx(ratio, abs=0.01)


def test_a_mirrored_card_is_the_same_picture_flipped():
    plain, mirrored = (render(replace(CARDS[0], mirrored=flag).svg(), 100) for flag in (False, True))
    assert difference(plain, mirrored.transpose(Image.Transpose.FLIP_LEFT_RIGHT)) < 1 < difference(plain, mirrored)


def test_a_printed_card_matches_the_screen(tmp_path):
    svg = next(card for card in CARDS if card.layout == "bottle").svg()
    (tmp_path / "card.svg").write_text(svg)
    (tmp_path / "page.typ").write_text('#set page(width: 100pt, height: 140pt, margin: 0pt)\n#image("card.svg")')
    typst.compile(tmp_path / "page.typ", tmp_path / "page.png", ppi=72, ignore_system_fonts=True)
    assert difference(Image.open(tmp_path / "page.png"), render(svg, 100)) < 3


def difference(first, second):
    return max(ImageStat.Stat(ImageChops.difference(first.convert("RGB"), second.convert("RGB"))).mean)
