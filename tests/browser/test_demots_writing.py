import re

import pytest
from playwright.sync_api import expect

from tests.browser.demots_pages import Companions
from tests.server import RealServer


@pytest.fixture
def writing(new_page, real_server):
    table, page = Companions(real_server.url), new_page()
    table.play_until("write")
    page.goto(table.link)
    return table, page


def test_news_leaves_text_caret_focus_and_choice_alone(writing):
    table, page = writing
    page.locator("textarea").press_sequentially("Il une fois")
    for _ in range(9):
        page.keyboard.press("ArrowLeft")
    table.play(1)
    table.call(f"{table.game}host/", {"act": "extend"}, 0)
    expect(page.locator(".race .done")).to_have_count(1)
    expect(page.locator(".desk .clock-digits")).to_have_text(re.compile("^3:[1-5]"))
    page.keyboard.type(" était")
    expect(page.locator("textarea")).to_have_value("Il était une fois")

    page.get_by_role("button", name="Rendre mon texte").click()
    expect(page.get_by_text("Votre texte est rendu")).to_be_visible()
    table.play_until("vote")
    choice = page.locator(".ballot input[type=radio]").last
    choice.check()
    table.play(1)
    expect(page.locator(".race .done")).to_have_count(1)
    expect(choice).to_be_checked()
    expect(choice).to_be_focused()


def test_a_typo_does_not_come_back_with_a_draft_that_the_hand_in_overtook(writing):
    _, page = writing
    sent = []
    page.route("**/brouillon/auto/", lambda route: (sent.append(route.request), route.abort()))
    with page.expect_event("requestfailed", lambda request: "brouillon" in request.url):
        page.locator("textarea").fill("Le chat dortt")
        page.locator("textarea").blur()
    page.locator("textarea").fill("Le chat dort")
    page.get_by_role("button", name="Rendre mon texte").click()
    expect(page.get_by_text("Votre texte est rendu")).to_be_visible()
    assert "dortt" in sent[0].post_data
    assert page.request.post(sent[0].url, form=sent[0].post_data_json).json() == {"in_time": False}
    assert "dortt" not in page.request.get(page.url).text()


def test_the_card_and_the_hourglass_stay_in_sight_above_the_keyboard(writing):
    _, page = writing
    page.locator("textarea").fill("Une ligne\n" * 30)
    page.set_viewport_size({"width": 360, "height": 370})
    for part in (".prompt", ".desk .clock", "textarea", "[data-hand-in]"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)


def test_a_phone_with_a_wrong_clock_shows_the_right_time(new_page, real_server):
    table, page = Companions(real_server.url, live_hourglass=60), new_page()
    table.play_until("write")
    page.clock.install(time=0)
    page.goto(table.link)
    expect(page.locator(".desk .clock-digits")).to_have_text(re.compile("^(1:00|0:[2-5])"))


def test_what_is_still_unsent_when_the_hourglass_shows_zero_is_handed_in(writing):
    _, page = writing
    page.route("**/brouillon/auto/", lambda route: route.abort())
    page.locator("textarea").fill("Au milieu d’une phr")
    page.locator(".desk .clock").evaluate("clock => clock.dataset.deadline = poller.dataset.now")
    expect(page.locator(".sheet")).to_contain_text("Au milieu d’une phr")


def test_an_iphone_with_no_request_submit_hands_in_at_zero_too(writing):
    _, page = writing
    page.add_init_script("delete HTMLFormElement.prototype.requestSubmit; delete SubmitEvent.prototype.submitter")
    page.reload()
    page.route("**/brouillon/auto/", lambda route: route.abort())
    page.locator("textarea").fill("Sur un vieux téléphone")
    page.locator(".desk .clock").evaluate("clock => clock.dataset.deadline = poller.dataset.now")
    expect(page.locator(".sheet")).to_contain_text("Sur un vieux téléphone")


def test_a_text_typed_offline_survives_a_reload_and_is_shown_back_if_too_late(writing):
    table, page = writing
    page.route("**/brouillon/auto/", lambda route: route.abort())
    page.locator("textarea").fill("Écrit dans un tunnel")
    page.reload()
    expect(page.locator("textarea")).to_have_value("Écrit dans un tunnel")
    page.context.set_offline(True)
    page.locator("textarea").fill("Fini dans un tunnel")
    expect(page.get_by_text("Connexion perdue")).to_be_visible()
    table.call(f"{table.game}host/", {"act": "skip", "seat": table.state()["view"]["seats"][0]["id"]}, 0)
    page.context.set_offline(False)
    page.unroute("**/brouillon/auto/")
    expect(page.locator("#late")).to_contain_text("Fini dans un tunnel")
    expect(page.get_by_text("Connexion perdue")).to_be_hidden()


def test_a_draft_survives_a_server_restart_and_a_hand_in_is_sent_again(new_page, tmp_path):
    with RealServer(tmp_path) as server:
        table, page, other_device = Companions(server.url, live_hourglass=1800), new_page(), new_page()
        table.play_until("write")
        page.goto(table.link)
        page.locator("textarea").fill("Avant la panne")
        expect(page.get_by_text("Brouillon gardé")).to_be_visible()
        server.kill()
        server.start()
        other_device.goto(table.link)
        expect(other_device.locator("textarea")).to_have_value("Avant la panne")

        page.context.set_offline(True)
        page.locator("textarea").fill("Avant la panne, et après")
        page.get_by_role("button", name="Rendre mon texte").click()
        expect(page.get_by_text("Connexion perdue")).to_be_visible()
        page.get_by_role("link", name="Mes parties").focus()
        page.context.set_offline(False)
        expect(page.locator(".sheet")).to_contain_text("Avant la panne, et après")


def test_the_longest_text_fits_the_shared_screen(new_page, real_server):
    table, page, screen = Companions(real_server.url), new_page(), new_page(desktop=True)
    decision = table.play_until("write")["decision"]
    for seat in range(3):
        move = {"type": "write", "text": "Un très long récit. " * 200}
        table.call(f"{table.game}moves/", {"decision": decision, "move": move}, seat)
    page.goto(table.link)
    screen.goto(real_server.url + page.locator("a[href*='/ecran/']").get_attribute("href"))
    expect(screen.locator(".reading .signature")).to_be_in_viewport(ratio=1)


def test_a_draft_whose_answer_was_lost_is_not_taken_for_another_devices(writing):
    _, page = writing
    with page.expect_event("requestfailed"):
        page.route("**/brouillon/auto/", lambda route: (route.fetch(), route.abort()))
        page.locator("textarea").fill("Le chat dort")
    page.locator("textarea").fill("Le chien dort")
    page.get_by_role("button", name="Rendre mon texte").click()
    expect(page.locator(".sheet")).to_contain_text("Le chien dort")
    expect(page.locator("#late")).to_be_empty()


def test_the_offline_notice_leaves_the_button_clear_and_promises_only_what_is_sent_again(writing):
    table, page = writing
    page.set_viewport_size({"width": 360, "height": 370})
    page.locator("textarea").fill("Sans réseau")
    page.context.set_offline(True)
    expect(page.get_by_text("Connexion perdue")).to_be_visible()
    notice, button = (page.locator(part).bounding_box() for part in ("#offline", "[data-hand-in]"))
    assert notice["y"] + notice["height"] < button["y"]

    page.set_viewport_size({"width": 360, "height": 740})
    page.get_by_text("Commandes de l’hôte").click()
    page.get_by_role("button", name="Pause").click()
    page.context.set_offline(False)
    expect(page.get_by_text("Connexion perdue")).to_be_hidden()
    expect(page.get_by_text("à refaire")).to_be_visible()
    assert table.state()["phase"] == "write"
