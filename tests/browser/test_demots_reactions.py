from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.demots_pages import Companions


def test_reactions_reach_every_page_once_and_in_order(new_page, real_server):
    table = Companions(real_server.url, live_seconds=0)
    state = table.play_until("read")
    sender, calm = new_page(), new_page(reduced_motion="reduce")
    listeners = [link for seat, link in enumerate(table.links) if seat not in state["view"]["waiting"]]
    for page, link in zip((sender, calm), listeners, strict=True):
        page.goto(link)

    sender.get_by_role("button", name="Ha ha").click()
    expect(sender.locator(".reaction-balloon")).to_have_count(1)
    expect(calm.locator(".reactions-heard > span")).to_have_count(1)
    assert calm.locator(".reaction-balloon").count() == 0
    for sent in range(2, 6):
        sender.get_by_role("button", name="Bravo").click()
        expect(sender.locator(".reactions-heard > span")).to_have_count(sent)
    expect(sender.get_by_role("button", name="Bravo")).to_be_disabled()
    for page in (calm, sender):
        expect(page.locator(".reactions-heard > span")).to_have_count(5, timeout=10_000)
        assert page.locator(".reactions-heard > span").first.get_attribute("aria-label").startswith("Ha ha")
    assert_accessible(calm)
    assert table.state()["view"]["revision"] == state["view"]["revision"]

    table.play(state["view"]["waiting"][0])
    expect(calm.locator(".reactions-heard > span")).to_have_count(0)
