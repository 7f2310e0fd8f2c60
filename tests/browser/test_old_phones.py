"""Chromium, without what older phones lack."""

from playwright.sync_api import expect

from tests.browser.demots_pages import Companions, awaited, decide, expect_closed
from tests.browser.test_sheet_table import start

IOS_15 = """
delete HTMLFormElement.prototype.requestSubmit;
delete SubmitEvent.prototype.submitter;
delete Navigator.prototype.wakeLock;
"""


def test_ios_15_saves_a_sheet(new_page, real_server):
    page = new_page()
    page.add_init_script(IOS_15)
    start(page, real_server.url, ["Zoé", "Noé"], "Bloc rapide")
    page.get_by_label("Reliques · Zoé").fill("7")
    page.get_by_label("Reliques · Noé").fill("3")
    page.get_by_role("button", name="Voir le résultat").tap()
    expect(page.locator(".outcome")).to_contain_text("Zoé gagne avec 7")


def test_ios_15_sends_a_dropped_move_again_and_says_that_it_may_sleep(new_page, real_server):
    table, page = Companions(real_server.url), new_page()
    table.play_until("write")
    page.add_init_script(IOS_15)
    page.goto(table.link)
    expect(page.locator("#may-sleep")).to_be_visible()
    decision = awaited(page)
    page.context.set_offline(True)
    decide(page, "Écrit dans un tunnel")
    expect(page.get_by_text("Connexion perdue")).to_be_visible()
    page.context.set_offline(False)
    expect_closed(page, decision)
    expect(page.locator(".sheet")).to_contain_text("Écrit dans un tunnel")


def test_a_browser_too_old_follows_the_game_and_keeps_what_is_typed(browser, real_server):
    table = Companions(real_server.url)
    table.play_until("write")
    # Not `new_page`, to which the scripts that the policy stops would be errors.
    with browser.new_context(locale="fr-FR") as context:
        page = context.new_page()
        page.add_init_script("CSS.supports = () => false")
        page.goto(table.link)
        assert page.evaluate("[typeof htmx, document.documentElement.className]") == ["undefined", ""]
        page.locator("textarea").fill("Sur un très vieil iPad")
        page.evaluate("window.stayed = true")
        table.play(1)
        for _poll in range(2):
            page.wait_for_event("response", lambda news: news.request.resource_type == "xhr" and news.status == 200)
        assert page.evaluate("window.stayed")
        page.get_by_role("button", name="Rendre mon texte").click()
        expect(page.locator(".sheet")).to_contain_text("Sur un très vieil iPad")
        table.play(2)
        expect(page.get_by_text("Les plumes grattent")).to_have_count(0)
