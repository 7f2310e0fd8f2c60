import html
import re

import pytest
from django.db import transaction
from django.test import Client

from cards.toolkit import news
from games.models import Game, LogEntry
from games.tables import links
from games.tables.reactions import MOST_FROM_A_SEAT, MOST_SHOWN
from tests.games.players import ApiTable

pytestmark = pytest.mark.django_db


class Reading(ApiTable):
    def __init__(self, **options):
        super().__init__(4, **options)
        self.play_until("read")
        self.browsers = [self.browser(seat) for seat in range(4)]
        self.listeners = [seat for seat in range(4) if seat != self.reader]

    @property
    def reader(self):
        return self.state()["view"]["waiting"][0]

    def react(self, seat, kind="bravo", accept="application/json", **fields):
        form = {"seat": self.seat_id(seat), "moment": self.state(self.reader)["decision"], "kind": kind} | fields
        return self.browsers[seat].post(f"/t/{self.code}/reagir/", form, headers={"Accept": accept})

    def poll_address(self, seat):
        return re.search(r'data-url="([^"]+)"', self.page(self.browsers[seat]))[1]


def heard(page):
    shelf = html.unescape(page).partition('class="reactions-heard"')[2].partition("</div>")[0]
    return re.findall(r"#(\w+)", shelf)


def test_a_reaction_reaches_a_poll_in_one_query_and_no_page_is_drawn(django_assert_num_queries):
    table = Reading()
    first, second, third = table.listeners
    address = table.poll_address(third)
    assert "X-Reactions" not in table.browsers[third].get(address)
    assert table.react(first, "laugh").json() == {"told": "1 laugh", "left": MOST_FROM_A_SEAT - 1}
    table.react(second, "love")
    with django_assert_num_queries(1):
        answer = table.browsers[third].get(address)
    assert (answer.status_code, answer["X-Reactions"]) == (204, "2 laugh love")
    assert "X-Reactions" not in table.browsers[third].get(address.replace("x=0", "x=2"))


@pytest.mark.parametrize(("start", "is_told"), [("9e99", False), ("1", True), ("bientôt", True), ("nan", True)])
def test_a_page_may_take_its_reactions_later(start, is_told):
    table = Reading()
    address = table.poll_address(0)
    table.react(1)
    assert ("X-Reactions" in table.browsers[0].get(f"{address}&from={start}")) == is_told


def test_a_reaction_is_no_move_and_wakes_only_those_who_listen(monkeypatch):
    table, published = Reading(), []
    before = table.get(0), LogEntry.objects.count()
    monkeypatch.setattr(news, "publish", published.append)
    assert table.react(1).status_code == 200
    assert (table.get(0).text, table.get(0)["ETag"]) == (before[0].text, before[0]["ETag"])
    assert LogEntry.objects.count() == before[1]

    def awaited(answer):
        return set(answer.wsgi_request.META[news.WAIT].topics)

    headers = table.headers(0) | {"If-None-Match": before[0]["ETag"]}
    assert awaited(table.client.get(f"/api/v1/games/{table.code}/?wait=5", headers=headers)).isdisjoint(published)
    assert awaited(table.browsers[0].get(f"{table.poll_address(0)}&wait=5")) > set(published) != set()


def test_each_seat_has_a_few_for_each_text_and_nothing_piles_up():
    table = Reading()
    for seat in (0, 1):
        statuses = [table.react(seat).status_code for _tap in range(MOST_FROM_A_SEAT + 1)]
        assert statuses == [200] * MOST_FROM_A_SEAT + [409]
    assert len(heard(table.page(table.browsers[2]))) == MOST_SHOWN
    past = table.state(table.reader)["decision"]
    table.move(table.reader, {"type": "next"})
    assert heard(table.page(table.browsers[2])) == []
    assert table.react(0, moment=past).status_code == 409
    assert table.react(0, "wow").json()["told"] == f"{2 * MOST_FROM_A_SEAT + 1} wow"
    assert len(Game.objects.get().reactions["spent"]) == 1


def test_only_a_seat_sends_one_and_only_of_the_fixed_kinds():
    table = Reading()
    assert table.react(0, "<b>hou</b>").status_code == 400
    table.browsers[0] = Client()
    assert table.react(0).status_code == 403
    assert Game.objects.get().reactions == {}


def test_without_javascript_the_page_and_the_screen_list_them_in_order():
    table = Reading()
    for seat, kind in enumerate(["wow", "laugh", "wow"]):
        assert table.react(seat, kind, accept="text/html").url == f"/t/{table.code}/"
    screen = Client().get(links.screen_path(Game.objects.get())).text
    assert heard(table.page(table.browsers[3])) == heard(screen) == ["wow", "laugh", "wow"]
    assert 'name="moment"' not in screen


def test_nothing_shows_who_reacted_or_who_wrote(wait):
    table, shown = Reading(anonymous=True), set()
    address = table.poll_address(0)
    for seat in range(4):
        with transaction.atomic():
            sent = table.react(seat).text
            page = re.sub(r'name="csrfmiddlewaretoken" value="\w+"', "", table.page(table.browsers[0]))
            shown.add((sent, page, table.browsers[0].get(address)["X-Reactions"]))
            transaction.set_rollback(True)
    assert len(shown) == 1
    for _text in range(4):
        offered = ['name="moment"' in table.page(browser) for browser in table.browsers]
        assert offered == [seat != table.reader for seat in range(4)]
        table.move(table.reader, {"type": "next"})


def test_the_host_turns_them_off_and_on():
    table = Reading()
    listener = table.listeners[0]
    assert table.host("reactions_off", by=1).status_code == 403
    table.host("reactions_off")
    page = table.page(table.browsers[listener])
    assert ("coupe les réactions" in page, 'name="moment"' in page, "&x=" in page) == (True, False, False)
    assert table.react(listener).status_code == 409
    table.host("reactions_on")
    assert table.react(listener).status_code == 200


def test_a_rematch_keeps_them_off():
    table = Reading()
    table.host("reactions_off")
    table.host("end")
    table.browsers[0].post(f"/t/{table.code}/revanche/")
    assert Game.objects.get(code=table.code).rematch.reactions_off
