"""The grid editor, used as on a phone."""

import pytest
from playwright.sync_api import expect

from scoring import notation
from tests.browser.accessibility import assert_accessible
from tests.scoring.grids import CASES, FORTY_ONE


class Thumb:
    """Real touch events, counted: a tap or a drag is one gesture. It never scrolls."""

    def __init__(self, page):
        self.page, self.gestures = page, 0
        self.screen = page.context.new_cdp_session(page)

    def _touch(self, points):
        assert all(0 < y < self.page.viewport_size["height"] for _, y in points), "out of the screen"
        for step, (x, y) in enumerate(points):
            kind = "touchMove" if step else "touchStart"
            self.screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
        self.screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        self.gestures += 1

    def tap(self, selector):
        box = self.page.locator(selector).bounding_box()
        self._touch([(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)])

    def pick(self, name, value):
        self.tap(f"[name={name}][value='{value}']")
        expect(self.page.locator(f"[name={name}][value='{value}']")).to_be_checked()

    def paint(self, tool, *strokes):
        """A stroke such as "11 14" goes from row 1, column 1 to row 1, column 4."""
        if tool:
            self.pick("tool", tool)
        box = self.page.locator("#cells").bounding_box()
        side = box["width"] / 8
        for stroke in strokes:
            cells = [(int(row) - 0.5, int(column) - 0.5) for row, column in stroke.split()]
            self._touch([(box["x"] + side * column, box["y"] + side * row) for row, column in cells])

    def give(self, points):
        self.tap(f"[data-points='{points}']")
        expect(self.page.locator(f"[data-points='{points}']")).to_have_attribute("aria-pressed", "true")


def paint_forty_one(thumb):
    thumb.paint(None, "31 11 14 24 22", "61 81 71 72", "88")
    thumb.paint("D", "15 18 38 28 25", "53 52 62 63", "76 86 87")
    thumb.paint("A", "36 37 47 48 68 66 56 57", "73 74 84")
    thumb.paint("H", "32 42 41 51", "64 65 85")
    thumb.paint("E", "35 55 54", "46", "82 83", "77 78")
    thumb.paint("S", "33")
    thumb.paint("relic", "24", "41", "45", "56", "63", "75")
    for kind, cell in (("window", "11"), ("chronicles", "18")):
        thumb.pick("relic", kind)
        thumb.paint(None, cell)
    thumb.paint("token", "81")
    thumb.paint("inhabitant", "22", "38", "54", "84")
    thumb.paint("junk", "52", "68")
    thumb.pick("tool", "building")
    for stroke, points in (("12 13", 2), ("17 16 26", 3), ("47 48 58 57", 5)):
        thumb.paint(None, stroke)
        thumb.give(points)


@pytest.fixture
def editor(new_page, live_server):
    page = new_page()
    page.goto(f"{live_server.url}/score/grille/")
    expect(page.locator("#caption")).to_contain_text("Touchez")
    return page


def rows(page):
    return [line.split() for line in page.locator("#id_grid").input_value().splitlines()]


def test_the_forty_one_point_community_is_painted_by_touch(editor):
    thumb = Thumb(editor)
    paint_forty_one(thumb)

    expect(editor.locator("#total")).to_have_text("41")
    assert notation.parse(editor.locator("#id_grid").input_value()) == notation.parse(FORTY_ONE.replace("+", ""))
    print(f"{thumb.gestures} gestures")
    assert thumb.gestures <= 60

    thumb.tap("[data-strip=energy]")
    expect(editor.locator(".spotlight")).to_have_attribute("data-lit", "18 19 26 27")
    editor.get_by_role("button", name="Bâtiment 2").tap()
    expect(editor.locator(".spotlight")).to_have_attribute("data-lit", "5 6 13")
    expect(editor.locator("#cells")).to_be_in_viewport()
    assert_accessible(editor)


def test_neither_a_lost_connection_nor_a_reload_loses_a_stroke(editor):
    thumb = Thumb(editor)
    thumb.pick("brush", "tile")
    thumb.paint("H", "11 13")
    expect(editor.locator("#total")).to_have_text("3")

    editor.context.set_offline(True)
    thumb.paint("S", "33")
    thumb.pick("tool", "A")
    thumb.pick("brush", "fill")
    thumb.paint(None, "88")
    expect(editor.locator("#caption")).to_contain_text("Pas de connexion")
    editor.context.set_offline(False)
    expect(editor.locator("#total")).to_have_text("14")

    editor.reload()
    expect(editor.locator("#total")).to_have_text("14")
    editor.locator("#undo").tap()
    expect(editor.locator("#total")).to_have_text("3")
    editor.locator("#redo").tap()
    expect(editor.locator("#total")).to_have_text("14")


def test_the_keyboard_paints_builds_and_undoes(editor):
    editor.get_by_role("gridcell").first.focus()
    editor.keyboard.type("hhhhhhhd")
    for key in ("ArrowUp", "b", "Shift+ArrowRight", "4", "ArrowRight", "p", "ArrowRight", "x"):
        editor.keyboard.press(key)
    expect(editor.locator("#total")).to_have_text("7")
    assert rows(editor)[0] == ["H1", "H1", "H@", "Hx", "H", "H", "H", "D"]
    expect(editor.get_by_role("gridcell").nth(3)).to_have_accessible_name("Ligne 1, colonne 4, herbe, bric-à-brac")

    editor.keyboard.press("Control+z")
    expect(editor.locator("#total")).to_have_text("8")


def test_faults_show_at_once_and_our_values_only_when_chosen(editor):
    thumb = Thumb(editor)
    thumb.paint("H", "11 12")
    thumb.paint("junk", "11")
    thumb.paint("building", "11", "12")
    expect(editor.locator(".faults")).to_contain_text("le bric-à-brac ne va pas sur un bâtiment")
    expect(editor.locator(".faulty")).to_have_count(1)
    expect(editor.locator("#card")).to_have_value("")

    editor.locator("#card").select_option("Pigeonnier violet")
    thumb.paint("eraser", "11")
    expect(editor.locator(".explanation")).to_contain_text("Pigeonnier (face violette, non officiel)")
    expect(editor.locator(".faults")).to_have_count(0)


def test_pasted_and_uploaded_grids_reach_the_board(editor):
    editor.get_by_text("Coller la grille").tap()
    bad = (CASES / "refused-three-faults.txt").read_text()
    editor.locator("#id_grid").fill(bad)
    expect(editor.locator(".faults li")).to_have_count(3)
    expect(editor.locator("#id_grid")).to_have_value(bad)

    editor.locator("#id_file").set_input_files(CASES / "spreadsheet.csv")
    expect(editor.locator("#total")).to_have_text("41")
    expect(editor.get_by_role("gridcell").nth(1)).to_have_accessible_name("Ligne 1, colonne 2, forêt, bâtiment 1")
    editor.locator("#undo").tap()
    expect(editor.locator("#id_grid")).to_have_value(bad)


def test_without_javascript_a_pasted_grid_is_scored(new_page, live_server):
    page = new_page(java_script_enabled=False)
    page.goto(f"{live_server.url}/score/grille/")
    page.get_by_label("La grille, en texte").fill(FORTY_ONE)
    page.get_by_role("button", name="Compter les points").click()
    expect(page.locator(".score-total")).to_contain_text("41")
    expect(page.get_by_text("L3 C3, L3 C4, L4 C3, L4 C4")).to_be_visible()
