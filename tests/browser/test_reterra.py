import re

import pytest
from playwright.sync_api import expect

from games.reterra.rules import moves
from games.tables import links
from games.tables.chance import Chance
from tests.browser.accessibility import assert_accessible
from tests.games.reterra import tables

# The page's next step, pressed as a player would: the last lit place, the first lit cell, or the confirmation.
NEXT = ".place:last-child, .choice:first-child .spot:first-of-type, .actions .primary, .ending a[href*=revoir]"


def sit(page, live_server, code):
    page.goto(live_server.url + links.seat_path(tables.active_seat(code)))
    return page


def press(page, target):
    """Waits until the table has answered."""
    decision = page.locator("[name=decision]").first.input_value()
    target.tap()
    page.locator(f'[name=decision][value="{decision}"]').wait_for(state="detached")


def test_a_whole_game_on_a_phone_without_a_reload(live_server, new_page, monkeypatch):
    monkeypatch.setattr("games.reterra.game.ReterraTiming.automaton_delay", lambda *_anything: 0)
    monkeypatch.setattr("games.tables.table.Chance", lambda _secret, counter=0: Chance("always this deal", counter))
    page = new_page(reduced_motion="reduce")
    page.goto(f"{live_server.url}/reterra/")
    assert_accessible(page)
    page.get_by_role("button", name="Automate aguerri").tap()
    expect(page.get_by_role("heading", level=1)).to_have_text("Posez une tuile")
    page.evaluate("window.stayed = true")

    checked = set()
    while (step := page.locator(NEXT).first).get_attribute("href") is None:
        if (phase := page.locator("form.play").get_attribute("class")) not in checked:
            checked.add(phase)
            assert_accessible(page)
        press(page, step)

    expect(page.get_by_role("heading", level=1)).to_contain_text("gagne avec")
    assert page.evaluate("window.stayed")
    assert_accessible(page)
    total = page.locator(".final-scores tfoot td").first.inner_text()

    step.tap()
    page.get_by_role("link", name="Tour suivant").tap()
    expect(page.locator("#reviewed")).to_contain_text("Tour 1 sur 15")
    page.get_by_role("slider").press("End")
    expect(page.locator("#reviewed")).to_contain_text("Tour 15 sur 15")
    expect(page).to_have_url(re.compile("tour=30"))
    assert_accessible(page)

    page.get_by_role("link", name="Retour à la table").tap()
    page.get_by_role("link", name="Voir le score expliqué").tap()
    expect(page.locator("main")).to_contain_text(f"gagne avec {total}")


def test_a_turn_by_keyboard_reaches_the_other_player(live_server, new_page):
    code = tables.open_table(pace="live")
    seen = tables.active_view(code)
    other = new_page(color_scheme="dark")
    other.goto(live_server.url + links.seat_path(tables.Table.read(code).numbered[1 - seen.seat]))
    page = sit(new_page(desktop=True), live_server, code)

    page.locator("[name=tile]:checked").focus()
    for key in ("Enter", "ArrowRight", "r", "Tab", "Enter", "Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.get_by_role("button", name="Annuler")).to_be_visible()
    assert tables.active_view(code).mine.tiles[-1][1:4] == (seen.row[1], seen.mine.open_places[1], 2)
    expect(page.locator("[data-stage]")).to_be_focused()

    tables.play_until(code, "confirm")
    page.get_by_role("button", name="Valider le tour").press("Enter")
    expect(other.get_by_role("heading", level=1)).to_have_text("Posez une tuile")
    expect(other.locator(".told")).to_contain_text("pose une")
    assert_accessible(other)


@pytest.mark.parametrize("phase", ["build", "power"])
def test_a_step_without_javascript(live_server, new_page, phase):
    code = tables.open_table(3, category="Querelles de clocher")

    def has_two_layers(seen):
        offered = moves.legal_moves(seen)
        return len({(move["type"], move.get("seat")) for move in offered if move != moves.PASS}) > 1

    seen = tables.play_until(code, phase, where=has_two_layers)
    page = sit(new_page(java_script_enabled=False), live_server, code)
    page.locator(".choice label").last.tap()
    page.locator(".choice input").last.press("Enter")
    press(page, page.locator(".spot:visible").last)
    expect(page.locator(".tally")).to_contain_text("Habitants +1" if phase == "build" else "→")
    recipient = moves.legal_moves(seen)[-1].get("seat", seen.seat)
    assert len(tables.active_view(code).communities[recipient].deeds) > len(seen.communities[recipient].deeds)

    while page.get_by_role("button", name="Annuler").count():
        press(page, page.get_by_role("button", name="Annuler"))
        page.wait_for_load_state()
    page.locator("[name=tile]").last.check()
    page.get_by_label("270°").check()
    page.locator(".place").first.tap()
    expect(page.get_by_role("button", name="Annuler")).to_be_visible()
    laid = tables.active_view(code).mine.tiles[-1]
    assert (laid.tile, laid.turns) == ((seen.row + seen.hand)[-1], 3)


def test_a_short_phone_shows_what_to_tap_without_scrolling(live_server, new_page):
    page = new_page(viewport={"width": 360, "height": 640})
    code = tables.open_table(pace="live", secret="b")
    tables.play_until(code, "tile", where=lambda seen: seen.can_replace)
    replace = sit(page, live_server, code).get_by_role("button", name="Remplacer deux sources")
    expect(replace).to_be_in_viewport(ratio=1)
    button, tile = replace.bounding_box(), page.locator(".offer").first.bounding_box()
    assert button["y"] + button["height"] <= tile["y"]
    assert_accessible(page)
    page.once("dialog", lambda question: question.accept())
    press(page, replace)
    assert tables.Table.read(code).state.replaced

    tables.play_until(code, "build", where=tables.has_overlapping_sites)
    hint = sit(page, live_server, code).get_by_text("touchez une case éclairée")
    expect(hint).to_be_in_viewport(ratio=1)
    assert hint.bounding_box()["y"] < page.locator(".play > .land").bounding_box()["y"]
