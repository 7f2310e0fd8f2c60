"""Under `tablee serve`, the first page to show a revision draws some parts for all the others."""

import random
import re

import pytest
import time_machine
from django.db import transaction
from django.test import override_settings
from django.utils import timezone

from cards.toolkit.kept_parts import shelf
from tests.games.players import ApiTable

pytestmark = pytest.mark.django_db
CSRF = re.compile(r'name="(?:csrfmiddlewaretoken|submission)" value="([\w-]+)"')


@pytest.fixture(autouse=True)
def empty_shelf():
    shelf.clear()


def kept_parts():
    return "".join(shelf.parts.values())


def play_one(table, lots):
    seat = lots.choice(table.state()["view"]["waiting"])
    if moves := table.state(seat)["moves"]:
        table.move(seat, moves[0] | {"text": f"Confidence de {seat}."} if moves[0]["type"] == "write" else moves[0])


@pytest.mark.parametrize("options", [{"anonymous": True}, {"pace": "async"}], ids=str)
def test_each_seat_gets_the_page_it_would_have_got_alone_whoever_looked_first(options):
    table, lots = ApiTable(4, **options), random.Random(1)
    browsers = [table.browser(seat) for seat in range(4)]
    browsers[2].cookies["django_language"] = "en"
    seats = [seat["id"] for seat in table.state()["view"]["seats"]]
    powers = {5: {"act": "lock"}, 9: {"act": "pause"}, 10: {"act": "resume"}, 14: {"act": "extend"}}
    powers |= {20: {"act": "remove", "seat": seats[3]}, 23: {"act": "hand_over", "seat": seats[1]}}
    with time_machine.travel(timezone.now(), tick=False):
        for step in range(26):
            looking = lots.sample(browsers, 4)
            alone = [CSRF.sub("", table.page(browser)) for browser in looking]
            with override_settings(KEEPS_PAGE_PARTS=True):
                assert [CSRF.sub("", table.page(browser)) for browser in looking] == alone
            if step in powers:
                revision = table.state()["view"]["revision"]
                browsers[0].post(f"/t/{table.code}/hote/", powers[step])
                assert table.state()["view"]["revision"] > revision or powers[step]["act"] == "extend"
            else:
                play_one(table, lots)


def test_what_is_kept_holds_no_text_and_no_token_and_every_form_still_gets_its_own():
    table, lots = ApiTable(4, anonymous=True), random.Random(2)
    browsers, tokens = [table.browser(seat) for seat in range(4)], set()
    table.play_until("write")
    with override_settings(KEEPS_PAGE_PARTS=True):
        for _step in range(12):
            play_one(table, lots)
            for browser in browsers:
                tokens |= set(CSRF.findall(table.page(browser)))
        kept = kept_parts()
    assert "Confidence" in table.page(browsers[0])
    assert "Ne pas l’attendre" in kept
    assert "Confidence" not in kept
    assert not [token for token in tokens if token in kept]


def test_what_is_kept_is_the_same_whatever_a_seat_has_voted_in_secret():
    table = ApiTable(4)
    browsers = [table.browser(seat) for seat in range(4)]
    table.play_until("vote")
    drawn = []
    with time_machine.travel(timezone.now(), tick=False), override_settings(KEEPS_PAGE_PARTS=True):
        for vote in table.state(1)["moves"][:2]:
            with transaction.atomic():
                shelf.clear()
                table.move(1, vote)
                for browser in (browsers[1], *browsers):
                    table.page(browser)
                drawn.append(kept_parts())
                transaction.set_rollback(True)
    assert drawn[0] == drawn[1] != ""
