"""Pages hear of a change by waiting, and cope when they cannot."""

import re

from playwright.sync_api import expect

from tests.browser.demots_pages import Companions

POLLS = re.compile("/pouls/")
WAITS = re.compile("/pouls/.*wait=")
HIDE = """hidden => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


def seated(new_page, table, seat=0):
    page = new_page()
    with page.expect_request(WAITS):
        page.goto(table.links[seat])
    return page


def expect_up_to_date(page, table, timeout=12_000):
    """Sooner than a wait would end by itself, or a page over days would poll."""
    revision = str(table.state()["view"]["revision"])
    expect(page.locator("#poller")).to_have_attribute("data-revision", revision, timeout=timeout)


def test_a_quiet_page_asks_once_and_hears_the_next_move(new_page, real_server):
    table, asked = Companions(real_server.url), []
    page = seated(new_page, table)
    page.on("request", lambda request: POLLS.search(request.url) and asked.append(request.url))
    page.wait_for_timeout(1500)
    assert asked == []
    table.play(1)
    expect_up_to_date(page, table)


def test_a_background_tab_keeps_its_title_true(new_page, real_server):
    table = Companions(real_server.url)
    page = seated(new_page, table)
    my_turn = page.title()
    page.evaluate(HIDE, True)
    table.play(0)
    expect(page).not_to_have_title(my_turn, timeout=8_000)


def test_a_phone_that_wakes_replaces_a_dead_connection(new_page, real_server):
    table, page, swallowed = Companions(real_server.url), new_page(), []
    page.route(WAITS, lambda route: swallowed.append(route))
    with page.expect_request(WAITS):
        page.goto(table.links[0])
    page.evaluate(HIDE, True)
    table.play(1)
    page.evaluate(HIDE, False)
    expect_up_to_date(page, table)


def test_behind_a_proxy_that_cuts_waits_the_page_polls(new_page, real_server):
    table, page, cut = Companions(real_server.url), new_page(), []
    page.route(WAITS, lambda route: (cut.append(1), route.fulfill(status=504)))
    page.goto(table.links[0])
    for seat in (1, 2):
        page.wait_for_timeout(700)
        table.play(seat)
        expect_up_to_date(page, table)
    assert len(cut) == 2
    expect(page.locator("#offline")).to_be_hidden()


def test_eight_tabs_leave_the_browser_a_connection(new_page, real_server):
    table = Companions(real_server.url)
    tabs = [seated(new_page, table)]
    for _tab in range(7):
        tabs.append(tabs[0].context.new_page())
        tabs[-1].goto(tabs[0].url, timeout=15_000)
    table.play(1)
    for tab in tabs:
        expect_up_to_date(tab, table)


def test_my_games_and_my_tables_follow_their_tables(new_page, real_server):
    table = Companions(real_server.url)
    mine = seated(new_page, table)
    mine.goto(f"{real_server.url}/mes-parties/")
    expect(mine).to_have_title(re.compile("^● Mes parties"))
    table.play(0)
    expect(mine).to_have_title(re.compile("^Mes parties"), timeout=12_000)
    expect(mine.get_by_text("On attend Noé")).to_be_visible()

    teacher = new_page(desktop=True)
    created = table.call("games/", {"game": "demots", "name": "Prof", "plays": False})
    teacher.goto(real_server.url + created["link"])
    with teacher.expect_request(re.compile("wait=")):
        teacher.goto(f"{real_server.url}/mes-tables/")
    table.call(f"games/{created['code']}/seats/", {"name": "Maël"})
    expect(teacher.get_by_text("Maël")).to_be_visible(timeout=12_000)
