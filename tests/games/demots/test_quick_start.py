import html
import re

import pytest

from games.models import Game, LogEntry
from tests.games.players import NAMES, ApiTable

pytestmark = pytest.mark.django_db
GOAL = "arriver en tête au Bar des Écrivains"
FORM = re.compile(r'<form method="post" action="([^"]+)"(.*?)</form>', re.DOTALL)


def tap(table, browser, marked):
    """Presses the first button of the page's first form that holds `marked`. False if there is none."""
    for action, form in FORM.findall(browser.get(f"/t/{table.code}/").text):
        if marked in form:
            fields = re.findall(r"""name="(\w+)" value=(["'])(.*?)\2""", form)
            posted = {name: html.unescape(value) for name, _quote, value in reversed(fields)}
            return browser.post(action, posted).status_code == 302
    return False


def events():
    return [event for told in LogEntry.objects.values_list("events", flat=True) for event in told]


@pytest.mark.parametrize("seed", range(10))
def test_three_taps_lead_from_the_last_join_to_the_first_card(seed):
    table = ApiTable(3 + seed % 6, start=False)
    Game.objects.update(secret=f"{seed:032x}")
    browsers = [table.browser(seat) for seat in range(len(table.links))]
    assert tap(table, browsers[0], 'value="start"')
    taps_by_turn = {}
    while not any(event["type"] in {"round_opened", "surprise"} for event in events()):
        view = table.state()["view"]
        assert tap(table, browsers[view["waiting"][0]], 'name="move"')
        taps_by_turn[view["turn"]] = taps_by_turn.get(view["turn"], 0) + 1
    # Turn 0 is the opening. Every other turn but the last ended on a plain square.
    assert 1 + taps_by_turn.get(0, 0) + taps_by_turn[max(taps_by_turn)] <= 3


@pytest.mark.parametrize("seed", range(4))
def test_everyone_sees_the_goal_and_every_die_of_the_throw(seed):
    table = ApiTable(8, start=False)
    Game.objects.update(secret=f"{seed:032x}")
    browser = table.browser(0)
    assert GOAL in table.page(browser)
    tap(table, browser, 'value="start"')
    page = table.page(table.browser(5))
    throw = page.partition('class="first-throw')[2].partition("</section>")[0]
    rolls = sorted((event for event in events() if event["type"] == "opening_roll"), key=lambda event: event["seat"])
    assert re.findall(r'data-face="(\d)"', throw) == [str(roll["die"]) for roll in rolls]
    assert f"{NAMES[table.state()['view']['actor']]} commence" in throw
    assert GOAL in page
    table.play_until("vote")
    table.play_until("roll")
    assert GOAL not in table.page(browser)


def test_a_game_started_by_a_program_keeps_its_opening_until_a_page_throws_for_all():
    table = ApiTable(4)
    states = [table.state(seat) for seat in range(4)]
    assert [(state["phase"], state["moves"]) for state in states] == [("opening", [{"type": "roll"}])] * 4
    table.move(0, {"type": "roll"})
    assert table.state()["view"]["waiting"] == [1, 2, 3]
    assert tap(table, table.browser(2), 'name="move"')
    thrown = table.state()
    assert (thrown["phase"], thrown["view"]["turn"]) == ("roll", 1)
    assert table.move(3, {"type": "roll"}, states[3]["decision"]).status_code == 200
    assert table.state() == thrown


def test_nobody_throws_during_a_pause():
    table = ApiTable()
    table.host("pause")
    form = {"seat": table.seat_id(1), "decision": "opening-0"}
    answer = table.browser(1).post(f"/de-mots/{table.code}/ouverture/", form, headers={"HX-Request": "true"})
    assert answer.status_code == 409
    assert not any(event["type"] == "opening_roll" for event in events())
