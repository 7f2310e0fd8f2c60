"""Requests that ask the same question share one run of the view, if it says that they may."""

import asyncio
import time

import pytest

from cards.toolkit.news import ALIKE, WAIT, Wait
from config.guards import rates
from config.serving import gateway, parties
from config.serving.asgi import Peer

POLL = "/t/ABCDEFGH/pouls/"


class Site:
    """A gateway in front of a view that has nothing new until `move`, and then answers each cookie with itself."""

    def __init__(self, *, alike=True, headers=()):
        self.alike, self.headers, self.has_moved, self.runs = alike, list(headers), False, []
        self.gateway = gateway.Gateway(self.view)
        self.gateway.listening = "not needed"

    def view(self, environ):
        self.runs.append(environ["HTTP_COOKIE"])
        if self.has_moved:
            return 200, [], environ["HTTP_COOKIE"].encode()
        environ.update({WAIT: Wait(("table:1",), 25)} | ({ALIKE: True} if self.alike else {}))
        return 204, self.headers, b""

    def ask(self, cookie, query="r=1&wait=25", path=POLL, **environ):
        left = asyncio.Event()

        async def receive():
            await left.wait()
            return {"type": "http.disconnect"}

        environ = {"REQUEST_METHOD": "GET", "REMOTE_ADDR": "192.0.2.1", "HTTP_HOST": "here"} | environ
        environ |= {"PATH_INFO": path, "QUERY_STRING": query, "HTTP_COOKIE": cookie}
        answer = asyncio.create_task(self.gateway.answer(environ, Peer(receive, None)))
        return answer, left.set

    async def settle(self, held):
        while len(self.gateway.room.held) != held or not self.gateway.room.waiting:
            await asyncio.sleep(0.01)

    def move(self):
        self.has_moved = True
        self.gateway.room.hear("table:1")


def run(scenario):
    return asyncio.run(asyncio.wait_for(scenario(), 20))


def test_a_tables_pages_wait_on_one_reading_and_each_gets_its_own_news():
    async def scenario():
        site = Site()
        answers = [site.ask(cookie)[0] for cookie in "abcd"]
        await site.settle(held=4)
        assert site.runs == ["a"]
        site.move()
        assert [body for _status, _headers, body in await asyncio.gather(*answers)] == [b"a", b"b", b"c", b"d"]
        assert not site.gateway.parties.open
        assert not site.gateway.room.held
        assert not site.gateway.room.by_address
        assert not site.gateway.room.unwatched

    run(scenario)


def test_they_share_the_end_of_a_wait_without_news():
    async def scenario():
        site = Site()
        answers = await asyncio.gather(*(site.ask(cookie, "r=1&wait=0.3")[0] for cookie in "abcd"))
        assert [status for status, _headers, _body in answers] == [204] * 4
        assert set(site.runs) == {"a"}

    run(scenario)


@pytest.mark.parametrize("options", [{"alike": False}, {"headers": [("Set-Cookie", "own=1")]}], ids=str)
def test_an_answer_that_may_be_personal_serves_nobody_else(options):
    async def scenario():
        site = Site(**options)
        await asyncio.gather(*(site.ask(cookie, "r=1&wait=0.3")[0] for cookie in "abc"))
        assert set(site.runs) == {"a", "b", "c"}

    run(scenario)


@pytest.mark.parametrize(
    "other",
    [
        {"query": "r=2&wait=25"},
        {"query": "r=1&x=3&wait=25"},
        {"query": "r=1&wait=10"},
        {"path": "/t/BCDEFGHJ/pouls/"},
        {"HTTP_HOST": "elsewhere"},
        {"HTTP_X_FORWARDED_PROTO": "http"},
        {"REMOTE_ADDR": "192.0.2.66"},
    ],
    ids=str,
)
def test_another_question_or_a_guesser_of_codes_runs_the_view(other, monkeypatch):
    monkeypatch.setitem(rates.guessers, "192.0.2.66", time.time() + 60)

    async def scenario():
        site = Site()
        answers = [site.ask("a")[0], site.ask("b", **other)[0]]
        await site.settle(held=2)
        assert site.runs == ["a", "b"]
        site.move()
        await asyncio.gather(*answers)

    run(scenario)


def test_an_old_reading_is_not_relied_on(monkeypatch):
    monkeypatch.setattr(parties, "OPEN_SECONDS", 0)

    async def scenario():
        site = Site()
        first = site.ask("a")[0]
        await site.settle(held=1)
        # The news of this move is lost.
        site.has_moved = True
        assert (await site.ask("b")[0])[2] == b"b"
        site.move()
        await first

    run(scenario)


@pytest.mark.parametrize("leaver", [0, 1], ids=["the leader", "a follower"])
def test_whoever_leaves_the_others_still_hear_the_news(leaver):
    async def scenario():
        site = Site()
        asked = [site.ask(cookie) for cookie in "abc"]
        await site.settle(held=3)
        abandoned, leave = asked.pop(leaver)
        leave()
        await site.ask("abc"[leaver], query="", REQUEST_METHOD="POST")[0]
        await abandoned
        await site.settle(held=2)
        site.move()
        stayed = {body for _status, _headers, body in await asyncio.gather(*(answer for answer, _leave in asked))}
        assert stayed == {b"a", b"b", b"c"} - {b"abc"[leaver : leaver + 1]}

    run(scenario)


def test_a_stop_answers_followers_too():
    async def scenario():
        site = Site()
        answers = [site.ask(cookie)[0] for cookie in "abc"]
        await site.settle(held=3)
        site.gateway.room.close()
        assert [status for status, _headers, _body in await asyncio.gather(*answers)] == [204] * 3

    run(scenario)
