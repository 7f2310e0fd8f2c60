from django.urls import reverse
from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible


def press(page, name):
    page.get_by_role("button", name=name).click()


def test_a_workshop_draws_a_card_and_runs_the_hourglass(new_page, live_server):
    page = new_page()
    page.goto(live_server.url + reverse("workshop:companion"))
    assert_accessible(page)
    press(page, "IMAGE")
    expect(page.locator(".street-sign")).to_be_visible()
    assert_accessible(page)

    page.clock.install(time=0)
    page.clock.pause_at(60)
    page.reload()
    time = page.get_by_role("timer")
    press(page, "Retourner le sablier")
    page.clock.fast_forward(60_000)
    expect(time).to_have_text("2:00")
    page.reload()
    press(page, "+ 30 s")
    press(page, "Pause")
    page.clock.fast_forward(600_000)
    expect(time).to_have_text("2:30")
    press(page, "Reprendre")
    page.clock.fast_forward(151_000)
    expect(page.get_by_role("alert")).to_have_text("Posez les crayons !")

    page.get_by_label("Durée du sablier").select_option("5 min")
    press(page, "DÉFI")
    expect(page.locator(".card-defi")).to_be_visible()
    expect(time).to_have_text("5:00")


def test_without_javascript_cards_are_drawn_and_the_sand_falls(new_page, live_server):
    page = new_page(java_script_enabled=False)
    page.goto(live_server.url + reverse("workshop:companion"))
    press(page, "DÉFI")
    expect(page.get_by_role("button", name="DÉFI")).to_contain_text("109 cartes")
    page.get_by_label("Retourner le sablier").check()
    expect(page.locator(".sand-above")).to_have_css("animation-duration", "180s")


def test_print_and_play_is_a_tap_away(new_page, live_server):
    page = new_page(color_scheme="dark")
    page.goto(live_server.url + reverse("workshop:companion"))
    page.get_by_role("link", name="Imprimer les cartes").click()
    assert_accessible(page)
    with page.expect_download() as download:
        page.get_by_role("listitem").filter(has_text="DÉFI").get_by_role("link", name="PDF").click()
    assert download.value.suggested_filename == "de-mots-defis-de-tablee.pdf"


# A browser that holds sound back until the page is tapped, and counts the notes that it plays.
STRICT_AUDIO = """
window.notes = 0;
let tapped = false;
addEventListener("click", () => { tapped = true; }, true);
Object.defineProperty(AudioContext.prototype, "state", { get() { return this.awake ? "running" : "suspended"; } });
AudioContext.prototype.resume = async function () { this.awake = tapped; };
OscillatorNode.prototype.start = () => { window.notes += 1; };
OscillatorNode.prototype.stop = () => {};
"""


def test_the_hourglass_outlasts_another_street_and_rings_after_a_reload(new_page, live_server):
    page = new_page()
    page.add_init_script(STRICT_AUDIO)
    page.clock.install(time=0)
    page.goto(live_server.url + reverse("workshop:companion") + "?graine=1&tirer=image")
    page.clock.pause_at(60)
    press(page, "Retourner le sablier")
    page.clock.fast_forward(59_000)
    with page.expect_navigation():
        press(page, "Autre rue")
    page.reload()
    page.clock.fast_forward(1_000)
    expect(page.get_by_role("timer")).to_have_text("2:00")
    press(page, "Rétablir la sonnerie")
    page.clock.fast_forward(121_000)
    expect(page.get_by_role("alert")).to_have_text("Posez les crayons !")
    assert page.evaluate("notes") == 3
