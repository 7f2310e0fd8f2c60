"""A shortcut must answer as its view does."""

import json
from io import BytesIO

import pytest
from config.serving.shortcuts import take_shortcut

from config.guards.rates import guessers
from games.models import Game

pytestmark = pytest.mark.django_db


@pytest.fixture
def table(client):
    table = client.post("/api/v1/games/", {"game": "demots", "name": "Zoé"}, "application/json").json()
    table["url"], client.defaults["HTTP_AUTHORIZATION"] = f"/api/v1/games/{table['code']}/", f"Bearer {table['token']}"
    for name in ("Noé", "Léa"):
        client.post(f"{table['url']}seats/", {"name": name}, "application/json")
    return table | {"state": client.post(f"{table['url']}start/").json()}


def shortcut(path, token="", body=None, **meta):
    path, _mark, query = path.partition("?")
    request = {"REQUEST_METHOD": "POST" if body else "GET", "PATH_INFO": path, "QUERY_STRING": query}
    sent = {"CONTENT_TYPE": "application/json", "wsgi.input": BytesIO(json.dumps(body).encode())}
    return take_shortcut(request | sent | {"REMOTE_ADDR": "127.0.0.1", "HTTP_AUTHORIZATION": f"Bearer {token}"} | meta)


def poll_path(table, behind=0):
    return f"/t/{table['code']}/pouls/?r={table['state']['view']['revision'] - behind}"


def test_an_unchanged_poll_takes_one_query(client, table, django_assert_num_queries):
    with django_assert_num_queries(1):
        status, headers, _content = shortcut(poll_path(table))
    viewed = client.get(poll_path(table))
    assert (status, viewed.status_code) == (204, 204)
    assert all(name in viewed for name, _value in headers)


def test_news_and_passed_deadlines_go_on_to_the_view(table):
    assert shortcut(poll_path(table, behind=1)) is None
    Game.objects.update(due_at=1)
    assert shortcut(poll_path(table)) is None


def test_a_move_and_a_state_are_the_views_own(client, table):
    move = {"decision": table["state"]["decision"], "move": {"type": "roll"}}
    answers = [shortcut(f"{table['url']}moves/", table["token"], move), shortcut(table["url"], table["token"])]
    viewed = client.get(table["url"])
    assert viewed.json()["decision"] is None
    for status, headers, content in answers:
        assert (status, json.loads(content)) == (200, viewed.json())
        assert dict(headers).items() <= dict(viewed.headers).items()
    assert shortcut(table["url"], table["token"], HTTP_IF_NONE_MATCH=viewed["ETag"])[0] == 304


@pytest.mark.parametrize("move", [{"type": "fly"}, {"type": "roll", "die": float("nan")}, "roll"])
def test_refusals_are_left_to_the_view(table, move):
    body = {"decision": table["state"]["decision"], "move": move}
    assert shortcut(f"{table['url']}moves/", table["token"], body) is None
    assert shortcut(table["url"], "wrong") is None


def test_no_shortcut_gets_round_https_or_the_limit_on_guessing(table, settings, monkeypatch):
    settings.SECURE_SSL_REDIRECT = True
    assert shortcut(poll_path(table)) is None
    assert shortcut(poll_path(table), HTTP_X_FORWARDED_PROTO="https")[0] == 204
    monkeypatch.setitem(guessers, "127.0.0.1", float("inf"))
    assert shortcut(poll_path(table), HTTP_X_FORWARDED_PROTO="https") is None
