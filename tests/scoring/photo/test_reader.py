"""The pure reader, on drawn photos. Its rates of success are the benchmark's business."""

from functools import cache

import numpy as np
import pytest
from PIL import Image, ImageFilter

from scoring.photo import lessons
from scoring.photo.reader import can_be_corners, look_at
from scoring.photo.terrains import propose
from tests.scoring.photo import scenes
from tests.scoring.photo.scenes import FORTY_ONE_WORDS, is_built

BARE = [word[0] for word in FORTY_ONE_WORDS]
WHOLE = [(0, 0), (384, 0), (384, 384), (0, 384)]
EXAMPLES = {8: "F", 4: "D", 21: "A", 17: "H", 20: "E", 18: "S"}
BUILDINGS = [[index for index, word in enumerate(FORTY_ONE_WORDS) if number in word] for number in "123"]


@cache
def forty_one(seed=1):
    scene = scenes.scene(seed, words=FORTY_ONE_WORDS, box=1, table="wood")
    return scene, look_at(scene.image)


def flat_looks(letters=BARE, change=lambda pixels: pixels):
    pixels = change(np.array(scenes.painted_land(letters, box=1), dtype=float))
    return look_at(Image.fromarray(pixels.clip(0, 255).astype(np.uint8)), WHOLE).looks


@pytest.mark.parametrize("table", scenes.TABLES)
def test_corners_are_found_on_any_table(table):
    scene = scenes.scene(scenes.TABLES.index(table), table=table)
    sight = look_at(scene.image)
    assert scene.error_of(sight.corners) < 0.25
    assert sight.flaws == []


def test_a_photo_cropped_to_the_community_keeps_its_own_corners():
    sight = look_at(scenes.painted_land(BARE, box=2))
    assert np.abs(np.array(sight.corners) - WHOLE).max() < 6
    assert sight.flaws == []


def test_one_example_of_each_terrain_reads_the_rest_and_doubts_what_is_covered():
    proposal = propose(forty_one()[1].looks, EXAMPLES, buildings=BUILDINGS)
    built = {index for index, word in enumerate(FORTY_ONE_WORDS) if is_built(word)}
    assert {index for index in range(64) if proposal.letters[index] != BARE[index]} <= built
    assert built <= set(proposal.rivals)
    assert len(proposal.rivals) <= len(built) + 4
    assert all(len({proposal.letters[index] for index in cells}) == 1 for cells in BUILDINGS)


def test_a_building_takes_the_terrain_given_to_one_of_its_cells_and_teaches_nothing():
    proposal = propose(forty_one()[1].looks, EXAMPLES | {BUILDINGS[2][0]: "H"}, buildings=BUILDINGS)
    assert [proposal.letters[index] for index in BUILDINGS[2]] == ["H"] * 4
    assert not set(BUILDINGS[2]) & set(proposal.rivals)
    assert len(proposal.lesson["H"]) == 1


def test_a_lesson_reads_another_photo_in_another_light():
    lesson = propose(flat_looks(), EXAMPLES).lesson
    turned = BARE[::-1]
    assert propose(flat_looks(turned, lambda pixels: pixels * (0.8, 0.72, 0.6)), {}, lesson).letters == turned


def test_a_shadow_across_half_the_photo_changes_nothing():
    light = np.interp(np.arange(384), (200, 260), (1, 0.55))[:, None, None]
    assert propose(flat_looks(change=lambda pixels: pixels * light), EXAMPLES).letters == BARE


def test_a_correction_is_a_new_example():
    def with_red_sand(pixels):
        pixels[336:, 240:336] = (190, 70, 60)
        return pixels

    looks = flat_looks(change=with_red_sand)
    assert {61, 62} <= set(propose(looks, EXAMPLES).rivals)
    corrected = propose(looks, EXAMPLES | {61: "D"})
    assert (corrected.letters, corrected.rivals) == (BARE, {})
    assert propose(looks, {}, corrected.lesson).letters == BARE
    assert 62 in propose(looks, EXAMPLES | {61: "D"}, pieces={61}).rivals


def test_a_source_of_which_there_is_no_example_is_doubted():
    proposal = propose(flat_looks(), {cell: letter for cell, letter in EXAMPLES.items() if letter != "S"})
    assert all("S" in proposal.rivals[index] for index in (18, 19, 26, 27))


def test_with_no_example_every_cell_is_a_doubtful_guess_and_nothing_is_learned():
    proposal = propose(flat_looks(), {})
    assert "".join(proposal.letters) == "".join(BARE).replace("S", "E")
    assert (len(proposal.rivals), proposal.lesson) == (64, {})


def test_blurred_blank_and_gridless_photos_say_so():
    scene, sight = forty_one()
    assert look_at(scene.image.filter(ImageFilter.GaussianBlur(6)), sight.corners).flaws == ["blurred"]
    assert look_at(scene.image.filter(ImageFilter.BoxBlur((14, 0))), sight.corners).flaws == ["blurred"]
    assert look_at(Image.new("RGB", (300, 200), "grey")).flaws == ["unreadable"]
    assert "no_corners" in look_at(Image.effect_mandelbrot((400, 300), (-2, -1, 1, 1), 30).convert("RGB")).flaws


@pytest.mark.parametrize(
    "corners",
    [WHOLE[::-1], [WHOLE[at] for at in (0, 2, 1, 3)], [(5, 5)] * 4, [(0, 0), (9000, 0), (384, 384), (0, 384)]],
)
def test_corners_must_surround_something_clockwise(corners):
    assert can_be_corners(WHOLE, (384, 384))
    assert not can_be_corners(corners, (384, 384))


def test_a_photo_never_recalls_its_own_lesson_and_can_withdraw_it():
    stored = lessons.with_lesson(None, {"F": ["first"]}, photo="a")
    stored = lessons.with_lesson(stored, {"F": ["second"]}, photo="b")
    assert lessons.recalled(stored, photo="c") == {"F": ["second"]}
    assert lessons.recalled(stored, photo="b") == {"F": ["first"]}
    assert lessons.recalled(lessons.with_lesson(stored, {}, photo="b"), photo="c") == {"F": ["first"]}
    assert lessons.recalled({"format": 99}) == {}


def test_of_two_communities_the_one_in_the_middle_is_read():
    clear = look_at(scenes.scene(3, words=BARE, box=1, table="plain").image)
    neighbour = clear.straight.resize((280, 280))
    table = Image.new("RGB", (1000, 700), (200, 190, 170))
    table.paste(neighbour, (690, 150))
    table.paste(Image.blend(neighbour, Image.new("RGB", neighbour.size, "grey"), 0.3), (360, 210))
    assert look_at(table).corners[0] == pytest.approx((360, 210), abs=9)
