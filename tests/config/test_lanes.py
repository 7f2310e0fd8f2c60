import asyncio
import os
import threading
from contextlib import closing

import pytest
from django.conf import settings
from django.db import connection

from config.serving.lanes import Lane, SQLiteGamesLane, Urgency
from config.sqlite.base import DatabaseWrapper


def test_a_move_goes_first_then_news_then_pages_then_drafts():
    busy, released, answered = threading.Event(), threading.Event(), []

    def respond(environ):
        busy.set()
        released.wait()
        answered.append(environ["PATH_INFO"])

    async def queue_up():
        lane = Lane(respond, threads=1)
        waiting = [lane.answer({"REQUEST_METHOD": "GET", "PATH_INFO": "under way"})]
        busy.wait()
        for method, name, urgency in [
            ("POST", "draft", Urgency.UNHURRIED),
            ("GET", "first page", None),
            ("GET", "second page", None),
            ("GET", "news", Urgency.NEWS),
            ("POST", "move", None),
        ]:
            waiting.append(lane.answer({"REQUEST_METHOD": method, "PATH_INFO": name}, urgency))
        released.set()
        await asyncio.gather(*waiting)

    asyncio.run(queue_up())
    assert answered == ["under way", "move", "news", "first page", "second page", "draft"]


@pytest.mark.sqlite
@pytest.mark.skipif(not settings.USES_SQLITE, reason="PostgreSQL groups its own syncs")
@pytest.mark.parametrize("failure", [None, OSError("The disk failed")])
def test_posts_are_answered_only_after_a_sync_which_they_share(monkeypatch, failure):
    syncing, released, syncs = threading.Event(), threading.Event(), []

    def sync(connection):
        syncs.append(1)
        syncing.set()
        released.wait()
        if failure:
            raise failure

    monkeypatch.setattr(DatabaseWrapper, "sync", sync)

    async def queue_up():
        lane = SQLiteGamesLane(lambda environ: "done")
        posts = [lane.answer({"REQUEST_METHOD": "POST"})]
        syncing.wait()
        posts += [lane.answer({"REQUEST_METHOD": "POST"}) for _post in range(5)]
        await lane.answer({"REQUEST_METHOD": "GET"})
        assert not any(post.done() for post in posts)
        released.set()
        return await asyncio.gather(*posts, return_exceptions=True)

    assert asyncio.run(queue_up()) == [failure or "done"] * 6
    assert len(syncs) == 2


@pytest.mark.sqlite
@pytest.mark.skipif(not settings.USES_SQLITE, reason="PostgreSQL's lane answers each request at once")
def test_an_answer_does_not_wait_behind_the_next_request_when_that_is_stuck():
    queued, released = threading.Event(), threading.Event()

    async def queue_up():
        lane = SQLiteGamesLane(lambda environ: environ["awaits"].wait())
        first, stuck = (lane.answer({"REQUEST_METHOD": "GET", "awaits": event}) for event in (queued, released))
        queued.set()
        assert await asyncio.wait_for(first, 15)
        released.set()
        await stuck

    asyncio.run(queue_up())


@pytest.mark.sqlite
@pytest.mark.skipif(not settings.USES_SQLITE, reason="PostgreSQL groups its own syncs")
@pytest.mark.parametrize(("level", "syncs"), [("FULL", 1), ("NORMAL", 0)])
def test_a_connection_that_leaves_syncing_syncs_when_asked(tmp_path, monkeypatch, django_db_blocker, level, syncs):
    options = {"timeout": 1, "init_command": f"PRAGMA journal_mode=WAL; PRAGMA synchronous={level}"}
    database = DatabaseWrapper(connection.settings_dict | {"NAME": tmp_path / "db", "OPTIONS": options})
    database.leaves_syncing, synced = True, []
    monkeypatch.setattr(os, "fdatasync", lambda file: synced.append(os.fstat(file).st_ino))
    with django_db_blocker.unblock(), closing(database):
        database.cursor().execute("CREATE TABLE texts (body)")
        database.sync()
        assert synced == [(tmp_path / "db-wal").stat().st_ino] * syncs
