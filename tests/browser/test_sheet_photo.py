"""Scoring from a photo, as on a phone."""

import re

import pytest
from PIL import ImageFilter
from playwright.sync_api import expect

from scoring.models import EntryPhoto
from tests.browser.accessibility import assert_accessible
from tests.browser.test_sheet_editor import Thumb
from tests.scoring.photo import scenes

EXAMPLES = {"forêt": "21", "désert": "15", "asphalte": "36", "herbe": "32", "eau": "35", "source": "33"}


def photograph(thumb, scene):
    with thumb.page.expect_file_chooser() as camera:
        thumb.tap("#shoot")
    camera.value.set_files({"name": "photo.jpg", "mimeType": "image/jpeg", "buffer": scene.jpeg()})
    thumb.gestures += 1  # the shutter


def teach(thumb):
    for terrain, cell in EXAMPLES.items():
        expect(thumb.page.locator("#prompt")).to_contain_text(terrain)
        thumb.paint(None, cell)


def settle(page):
    expect(page.locator("#editor")).not_to_have_class(re.compile(r"\basking\b"))


def letters(page):
    return [word[0] for word in page.locator("#id_grid").input_value().split()[:64]]


def test_a_photo_scores_forty_one_and_the_next_needs_no_example(new_page, live_server):
    page = new_page()
    page.goto(f"{live_server.url}/score/")
    page.locator("[name=way][value=grids]").tap()
    page.wait_for_url("**/grille/*/")
    thumb = Thumb(page)
    photograph(thumb, scenes.scene(1, words=scenes.FORTY_ONE_WORDS, box=1, table="wood"))
    teach(thumb)
    expect(page.locator("#caption")).to_contain_text("proposition")
    settle(page)

    pieces = Thumb(page)
    pieces.paint(None, "11", "18", "24", "41", "45", "56", "63", "75")
    pieces.paint("token", "81")
    pieces.paint("inhabitant", "22", "38", "54", "84")
    pieces.paint("junk", "52", "68")
    pieces.pick("tool", "building")
    for stroke, points in (("12 13", 2), ("17 16 26", 3), ("47 48 58 57", 5)):
        pieces.paint(None, stroke)
        pieces.give(points)
    page.reload()
    expect(page.locator("#picture")).to_have_attribute("href", re.compile("^data:image/jpeg"))
    expect(page.locator("#total")).to_have_class(re.compile("unsure"))
    settle(page)
    assert_accessible(page)

    page.get_by_label("Garder la photo").check()
    page.get_by_role("button", name="Valider cette grille").first.tap()
    for building, terrain in ((2, "D"), (3, "A")):
        expect(page.locator("#prompt")).to_contain_text(f"sous le bâtiment {building}")
        settle(page)
        thumb.tap(f"[data-answer][value={terrain}]")
    expect(page.locator("[data-line=total] td").first).to_have_text("41")
    print(f"{thumb.gestures} gestures for the photo and its terrains, {pieces.gestures} for the pieces")
    assert thumb.gestures <= 12
    assert EntryPhoto.objects.count() == 1
    assert page.evaluate("Object.keys(sessionStorage).filter((key) => key.startsWith('tablee.grid'))") == []

    page.locator(".to-enter .primary").first.tap()
    page.wait_for_url("**/grille/*/")
    bare = [word.rstrip("123456789") for word in scenes.community(7)]
    photograph(thumb, scenes.scene(7, words=bare, box=1, table="wood"))
    expect(page.locator("#caption")).to_contain_text("proposition")
    assert letters(page) == [word[0] for word in bare]


def test_a_blurred_photo_says_so_and_is_cropped_and_traced_by_hand(new_page, live_server):
    page = new_page()
    page.goto(f"{live_server.url}/score/grille/")
    thumb, scene = Thumb(page), scenes.scene(1, words=scenes.FORTY_ONE_WORDS, box=1, table="wood")
    scene.image = scene.image.filter(ImageFilter.GaussianBlur(5))
    page.context.set_offline(True)
    photograph(thumb, scene)
    expect(page.locator("#prompt")).to_contain_text("n’a pas pu être envoyée")
    page.context.set_offline(False)
    page.get_by_role("button", name="Réessayer").tap()
    expect(page.locator("#caption")).to_contain_text("floue")

    straight = page.locator("#picture").get_attribute("href")
    page.get_by_role("button", name="Recadrer").tap()
    corner = page.get_by_role("button", name="Coin en haut à gauche")
    before = corner.bounding_box()
    x, y = before["x"] + 20, before["y"] + 20
    thumb._touch([(x, y), (x + 15, y + 10), (x + 30, y + 20)])
    assert corner.bounding_box()["x"] == pytest.approx(before["x"] + 30, abs=1)
    assert_accessible(page)
    page.get_by_role("button", name="Redresser").tap()
    expect(page.locator("#picture")).not_to_have_attribute("href", straight)

    page.get_by_role("button", name="Peindre à la main").tap()
    thumb.paint("H", "11 18")
    expect(page.locator("#total")).to_have_text("3")
    expect(page.locator("#picture")).to_have_attribute("href", re.compile("^data:image/jpeg"))
