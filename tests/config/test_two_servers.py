import json
import random
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import psycopg
import pytest

from tests import postgresql
from tests.api_players import ApiTable, choose
from tests.config.backups import back_up
from tests.server import RealServer

pytestmark = pytest.mark.postgresql


@pytest.fixture(scope="module")
def servers(tmp_path_factory):
    """Started at the same instant on an empty database, with folders of their own as on two machines."""
    database = postgresql.database_for(tmp_path_factory.mktemp("shared"))
    pair = [RealServer(tmp_path_factory.mktemp("machine"), DATABASE_URL=database) for _server in range(2)]
    try:
        with ThreadPoolExecutor(2) as threads:
            list(threads.map(RealServer.start, pair))
        yield pair
        assert not any("Traceback" in server.log.read_text() for server in pair)
    finally:
        for server in pair:
            server.kill()


@pytest.fixture
def database(servers):
    with psycopg.connect(servers[0].environment["DATABASE_URL"], autocommit=True) as connection:
        yield connection


def test_eight_players_spread_over_both_servers_play_one_game(servers, database):
    table = ApiTable.open(servers[0].url, players=8)
    sides, chance, played = [replace(table, site=server.url) for server in servers], random.Random(0), 0
    with ThreadPoolExecutor(16) as threads:
        while (states := [sides[seat % 2].state(seat) for seat in range(8)])[0]["status"] == "playing":
            assert len({state["view"]["revision"] for state in states}) == 1
            moves = [
                (seat, state["decision"], choose(state, chance)) for seat, state in enumerate(states) if state["moves"]
            ]
            # Each move goes to both servers at once, as after a retry.
            answers = [threads.submit(side.post, *move) for move in moves for side in sides]
            assert {answer.result()[0] for answer in answers} == {200}
            played += len(moves)
    logged = (
        "SELECT count(*) FROM games_logentry e JOIN games_game g ON g.id = game_id WHERE code = %s AND e.by = 'player'"
    )
    assert database.execute(logged, [table.code]).fetchone() == (played,)


def test_each_deadline_is_settled_once(servers, database):
    tables = [ApiTable.open(servers[0].url) for _table in range(20)]
    awaited = {table.code: {(s, d) for s in range(3) if (d := table.state(s)["decision"])} for table in tables}
    past, codes = time.time() - 60, list(awaited)
    with database.transaction():
        for code, clocks in database.execute("SELECT code, clocks FROM games_game WHERE code = ANY(%s)", [codes]):
            overdue = json.dumps(dict.fromkeys(clocks, past))
            database.execute("UPDATE games_game SET clocks = %s, due_at = %s WHERE code = %s", [overdue, past, code])
    for _wait in range(300):
        if not database.execute("SELECT 1 FROM games_game WHERE due_at = %s", [past]).fetchone():
            break
        time.sleep(0.1)
    time.sleep(1)
    settled = database.execute(
        "SELECT code, seat_number, decision FROM games_logentry e JOIN games_game g ON g.id = game_id"
        " WHERE e.by = 'deadline' AND decision <> '' AND code = ANY(%s)",
        [codes],
    )
    assert sorted(settled) == sorted((code, *decision) for code in codes for decision in awaited[code])


def test_a_restore_is_refused_while_another_machine_serves(servers, new_site):
    backup = str(back_up(servers[0]))
    result = new_site(DATABASE_URL=servers[0].environment["DATABASE_URL"]).run("restore", "--force", backup)
    assert (result.returncode, "Le site est en marche" in result.stderr) == (1, True)
