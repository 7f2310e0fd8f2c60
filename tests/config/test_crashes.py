import http.client
import random
import resource
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import psutil
import pytest

from tests.api_players import ApiTable, choose
from tests.config.backups import back_up, tables_in

KILLS = 4


class Crowd:
    """One thread a seat, each posting moves as fast as it can and noting those that the server acknowledged."""

    def __init__(self, tables):
        self.tables, self.acknowledged, self.stopping = tables, [], threading.Event()

    @contextmanager
    def playing(self):
        seats = [(table, seat) for table in self.tables for seat in range(len(table.tokens))]
        with ThreadPoolExecutor(len(seats)) as threads:
            players = [threads.submit(self.play, *seat) for seat in seats]
            try:
                yield
            finally:
                self.stopping.set()
        for player in players:
            player.result()

    def play(self, table, seat):
        chance = random.Random(seat)
        while not self.stopping.is_set():
            try:
                if not (state := table.state(seat))["moves"]:
                    time.sleep(0.05)
                    continue
                move = choose(state, chance, f"Texte {table.code} {seat} {state['decision']}")
                status, answer = table.post(seat, state["decision"], move)
            except (OSError, http.client.HTTPException):
                time.sleep(0.3)
                continue
            assert status in {200, 409}, answer
            if status == 200:
                self.acknowledged.append((table.code, seat, state["decision"], move))

    def wait_for(self, moves):
        wanted, patience = len(self.acknowledged) + moves, time.monotonic() + 120
        while len(self.acknowledged) < wanted:
            assert time.monotonic() < patience, "The games no longer advance."
            time.sleep(0.005)


def assert_kept(acknowledged, stored):
    codes = {game["id"]: game["code"] for game in stored["games_game"]}
    logged = {(codes[row["game_id"]], row["seat_number"], row["decision"]) for row in stored["games_logentry"]}
    assert {(code, seat, decision) for code, seat, decision, _move in acknowledged} <= logged
    texts = {move["text"] for *_who, move in acknowledged if move["type"] == "write"}
    assert texts
    assert texts <= {text["body"] for text in stored["demots_text"]}
    for game in stored["games_game"]:
        numbers = sorted(row["number"] for row in stored["games_logentry"] if row["game_id"] == game["id"])
        assert numbers == list(range(1, game["revision"] + 1))


def test_nothing_acknowledged_is_lost_to_sigkill_and_every_game_goes_on(new_site):
    with new_site() as site:
        crowd = Crowd(
            [ApiTable.open(site.url, players=4) for _table in range(4)] + [ApiTable.open(site.url, "reterra")]
        )
        with crowd.playing():
            for kill in range(KILLS):
                crowd.wait_for(40 + 7 * kill)
                site.kill()
                site.start()
        assert_kept(crowd.acknowledged, tables_in(back_up(site)))
        assert all(table.finish()["winners"] for table in crowd.tables)
        assert "Traceback" not in site.log.read_text()


def test_a_backup_taken_while_games_run_holds_one_instant(real_server):
    crowd = Crowd([ApiTable.open(real_server.url, players=8, pace="live") for _table in range(2)])
    with crowd.playing():
        crowd.wait_for(100)
        before = list(crowd.acknowledged)
        backup = back_up(real_server)
    assert_kept(before, tables_in(backup))


@pytest.mark.sqlite
def test_a_full_disk_refuses_a_text_clearly_and_takes_it_once_there_is_room(new_site):
    with new_site(DATABASE_URL="") as site:
        table = ApiTable.open(site.url)
        seat, state = table.play_until(lambda state: any(move["type"] == "write" for move in state["moves"]))
        move = {"type": "write", "text": "Il ne restait plus une page."}
        workers = psutil.Process(site.process.pid).children()
        for worker in workers:
            worker.rlimit(resource.RLIMIT_FSIZE, (0, resource.RLIM_INFINITY))
        status, answer = table.post(seat, state["decision"], move)
        assert (status, answer["errors"][0]["code"]) == (507, "disk_full")
        for worker in workers:
            worker.rlimit(resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
        assert table.state(seat) == state
        assert table.post(seat, state["decision"], move)[0] == 200
        assert table.finish()["winners"]
