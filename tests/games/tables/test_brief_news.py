"""A poll may leave out a region only if that region has not changed."""

import random
import re

import pytest
import time_machine
from django.utils import timezone

from tests.games.players import ApiTable

pytestmark = pytest.mark.django_db
REGION = re.compile(r'<div id="([\w-]+)" class="region[^"]*" data-key="(\w+)"')


def poll(table, browser, revision):
    answer = browser.get(f"/t/{table.code}/pouls/?r={revision}", headers={"HX-Request": "true", "X-Status": "playing"})
    return answer.get("X-Revision", revision), dict(REGION.findall(answer.text))


@pytest.mark.parametrize(
    "options", [{}, {"anonymous": True}, {"pace": "async"}, {"pace": "async", "async_hourglass": 180}], ids=str
)
def test_a_page_kept_up_by_polls_is_the_page_drawn_whole(options):
    table, lots = ApiTable(4, **options), random.Random(1)
    table.join("Mamie", plays=False)
    browsers = [table.browser(seat) for seat in range(5)]
    with time_machine.travel(timezone.now(), tick=False):
        pages = [poll(table, browser, "") for browser in browsers]
        for _move in range(40):
            if not (waiting := table.state()["view"]["waiting"]):
                break
            seat = lots.choice([seat for seat in waiting if table.state(seat)["moves"]])
            move = table.state(seat)["moves"][0]
            table.move(
                seat, move | {"text": lots.choice(["Un texte.", "Un autre.", ""])} if "write" in move.values() else move
            )
            for looking in lots.sample(range(5), 3):
                revision, shown = pages[looking]
                revision, news = poll(table, browsers[looking], revision)
                pages[looking] = revision, shown | news
                assert poll(table, browsers[looking], "")[1].items() <= (shown | news).items()


def test_anothers_text_redraws_only_the_players_and_a_reading_leaves_the_board_alone():
    table = ApiTable(4)
    browser, revision = table.browser(1), table.play_until("write")["view"]["revision"]
    table.move(2, {"type": "write", "text": "Un texte."})
    assert set(poll(table, browser, revision)[1]) == {"pulse", "race"}

    table.move(1, {"type": "write", "text": ""})
    state = table.play_until("read")
    table.move(state["view"]["waiting"][0], {"type": "next"})
    regions = poll(table, browser, state["view"]["revision"])[1]
    assert "stage" in regions
    assert "pawns" not in regions


def test_the_answer_to_ones_own_text_leaves_the_board_alone_unless_it_is_refused():
    table = ApiTable(4)
    browser, state = table.browser(1), table.play_until("write")
    fields = {"seat": state["view"]["seats"][1]["id"], "decision": "write-1", "move": '{"type": "write"}'}
    headers = {"HX-Request": "true", "X-Status": "playing", "X-Revision": str(state["view"]["revision"])}
    accepted = browser.post(f"/t/{table.code}/jouer/", fields | {"text": "Un texte."}, headers=headers)
    assert set(dict(REGION.findall(accepted.text))) == {"pulse", "race", "stage", "clock", "hiding", "late", "remark"}
    assert "Un texte." in accepted.text
    refused = browser.post(f"/t/{table.code}/jouer/", fields | {"text": "Un autre."}, headers=headers)
    assert "pawns" in dict(REGION.findall(refused.text))
