"""An English speaker at a table that plays in both languages."""

from playwright.sync_api import expect

from cards.models import Card
from tests.browser.accessibility import assert_accessible
from tests.games.demots.test_languages import only_card
from tests.games.players import ApiTable


def test_one_tap_gives_english_and_the_cards_own_constraints(new_page, live_server):
    only_card("pardon-sans-le-dire")
    table = ApiTable(language="both")
    table.play_until("write")
    page = new_page(locale="en-GB")
    page.goto(live_server.url + table.links[0])
    assert_accessible(page)
    page.get_by_role("button", name="Continue in English").tap()
    expect(page.locator(".card-text")).to_have_text(Card.objects.get(deck__kind="defi").text_en)
    expect(page.locator(".language-offer")).to_have_count(0)
    page.locator("textarea").fill("Sorry about your tomatoes.")
    expect(page.locator("[data-target=tomato]")).to_have_attribute("data-state", "met")
    expect(page.locator("[data-target=sorry]")).to_have_attribute("data-state", "broken")
    assert_accessible(page)
