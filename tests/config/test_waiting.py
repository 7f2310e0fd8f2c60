"""Requests that wait for news, on a real server. A wait that news fails to end outlasts the client's patience."""

import asyncio
import fcntl
import http.client
import json
import select
import signal
import sqlite3
from contextlib import ExitStack, closing

import psutil
import pytest

from cards.toolkit.news import Wait
from config.serving.waiting import Client, WaitingRoom
from tests import postgresql
from tests.api_players import ApiTable, call
from tests.server import RealServer

PATIENCE = 15


class Asking:
    def __init__(self, server, path, **headers):
        self.connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=PATIENCE)
        self.connection.request("GET", path, headers={name.replace("_", "-"): value for name, value in headers.items()})

    def is_held(self):
        return not select.select([self.connection.sock], [], [], 0.4)[0]

    def answer(self):
        with closing(self.connection):
            answer = self.connection.getresponse()
            answer.body = answer.read()
            return answer


def waiting(server, table, seat=1, seconds=25):
    path, token = f"/api/v1/games/{table.code}/", f"Bearer {table.tokens[seat]}"
    etag = Asking(server, path, Authorization=token).answer().headers["ETag"]
    return Asking(server, f"{path}?wait={seconds}", Authorization=token, If_None_Match=etag)


def move(table):
    seat, state = table.play_until(lambda state: state["moves"])
    status, state = table.post(seat, state["decision"], state["moves"][0])
    assert status == 200
    return state["view"]["revision"]


def test_a_move_ends_the_wait_in_every_worker(real_server):
    table = ApiTable.open(real_server.url)
    requests = [waiting(real_server, table) for _request in range(16)]
    assert requests[-1].is_held()
    revision = move(table)
    assert {json.loads(request.answer().body)["view"]["revision"] for request in requests} == {revision}


def test_with_no_news_a_wait_ends_in_304_whatever_other_tables_do(real_server):
    table, other = ApiTable.open(real_server.url), ApiTable.open(real_server.url)
    request = waiting(real_server, table, seconds=1.5)
    move(other)
    assert request.answer().status == 304


def test_a_command_in_another_process_is_heard(real_server):
    table = ApiTable.open(real_server.url)
    request = waiting(real_server, table)
    script = f"""
from games.tables.services.hosting import use_power
from games.tables.table import Table
use_power(code="{table.code}", seat_id=Table.read("{table.code}").host.pk, act="pause")"""
    assert real_server.run("shell", "-c", script).returncode == 0
    assert json.loads(request.answer().body)["phase"] == "paused"


@pytest.mark.parametrize("wait", ["soon", "-1", "nan"])
def test_a_wait_that_is_no_number_of_seconds_is_refused(real_server, wait):
    table = ApiTable.open(real_server.url)
    status, answer = call(f"{table.url}?wait={wait}", token=table.tokens[0])
    assert (status, "« wait »" in " ".join(answer["errors"][0]["message"].split())) == (400, True)


def test_a_poll_waits_only_when_it_asks_to(real_server):
    table = ApiTable.open(real_server.url)
    poll = f"/t/{table.code}/pouls/?r={table.state()['view']['revision']}"
    assert Asking(real_server, poll).answer().status == 204
    request = Asking(real_server, f"{poll}&wait=25", HX_Request="true")
    assert request.is_held()
    move(table)
    assert request.answer().status == 200


@pytest.mark.parametrize("path", ["/t/{}/pouls/?r=0", "/api/v1/games/{}/"])
def test_the_short_chains_check_the_host(real_server, path):
    table = ApiTable.open(real_server.url)
    headers = {"Host": "elsewhere.example", "Authorization": f"Bearer {table.tokens[0]}"}
    assert Asking(real_server, path.format(table.code), **headers).answer().status == 400


def test_waits_take_no_thread_are_capped_for_an_address_and_do_not_delay_a_stop(tmp_path):
    with RealServer(tmp_path, workers=1, TABLEE_RATE_LIMITS="on", TABLEE_WAITING_PER_ADDRESS="40") as server:
        table = ApiTable.open(server.url)
        requests = [waiting(server, table)]
        assert requests[0].is_held()
        processes = psutil.Process(server.process.pid).children()
        threads = sum(process.num_threads() for process in processes)
        requests += [waiting(server, table) for _request in range(39)]
        assert requests[-1].is_held()
        assert sum(process.num_threads() for process in processes) <= threads
        turned_away = waiting(server, table).answer()
        assert (turned_away.status, turned_away.headers["Retry-After"]) == (304, "1")

        requests.pop().connection.close()
        assert requests[0].is_held()
        requests.append(waiting(server, table))
        assert requests[-1].is_held()

        # A worker that had to be killed would hang up on them instead.
        server.process.send_signal(signal.SIGTERM)
        assert {request.answer().status for request in requests} == {304}
        assert server.process.wait(PATIENCE) == 0


@pytest.mark.sqlite
@pytest.mark.skipif(bool(postgresql.SERVER_URL), reason="The lock is SQLite's")
def test_a_long_write_holds_up_no_reader_and_no_wrong_token(real_server):
    table = ApiTable.open(real_server.url)
    seat, state = table.play_until(lambda state: state["moves"])
    body = json.dumps({"decision": state["decision"], "move": state["moves"][0]})
    with ExitStack() as stack:
        movers = [http.client.HTTPConnection("127.0.0.1", real_server.port, timeout=PATIENCE) for _mover in range(8)]
        queue = stack.enter_context((real_server.data / "tablee.sqlite3-queue").open("ab"))
        fcntl.flock(queue, fcntl.LOCK_EX)
        stack.enter_context(closing(sqlite3.connect(real_server.data / "tablee.sqlite3"))).execute("BEGIN IMMEDIATE")
        assert call(f"{table.url}moves/", json.loads(body), token="wrong")[0] == 401
        headers = {"Authorization": f"Bearer {table.tokens[seat]}", "Content-Type": "application/json"}
        for mover in movers:
            mover.request("POST", f"/api/v1/games/{table.code}/moves/", body, headers)
        poll = f"/t/{table.code}/pouls/?r={state['view']['revision']}"
        assert [Asking(real_server, poll).answer().status for _poll in range(6)] == [204] * 6
    assert {mover.getresponse().status for mover in movers} == {200}


@pytest.mark.postgresql
def test_news_crosses_between_two_servers(real_server):
    with RealServer(real_server.data) as second:
        table = ApiTable.open(real_server.url)
        request = waiting(second, table)
        assert request.is_held()
        revision = move(table)
        assert json.loads(request.answer().body)["view"]["revision"] == revision


@pytest.mark.parametrize(("heard", "runs_again"), [("table:1", True), (None, True), ("table:2", False)])
def test_news_that_comes_while_the_view_runs_is_not_missed(heard, runs_again):
    async def scenario():
        room = WaitingRoom()
        since = room.count
        room.hear(heard)
        asyncio.get_running_loop().call_soon(room.close)
        return await room.wait(Wait(("table:1",), 25), since=since, client=Client("", "", asyncio.Event().wait))

    assert asyncio.run(scenario()) is runs_again
