"""Clocks stand still while no server beats. `run` lets time pass with one, and `wait` without."""

import time
from datetime import timedelta

import pytest
from django.db import connection
from django.db.models.functions import Now
from django.test.utils import CaptureQueriesContext

from games.models import Game, Heartbeat, LogEntry
from games.tables.services import hosting, outages
from games.tables.services.settling import settle_due_games
from tests.games.players import ApiTable

pytestmark = pytest.mark.django_db
DAY = 24 * 3600


@pytest.fixture(autouse=True)
def serving(settings, wait, monkeypatch):
    settings.SERVING = True
    monkeypatch.setattr(outages, "_checked", outages.Span())
    outages.resume()


@pytest.fixture
def run(wait):
    def run(seconds, step=2):
        for _beat in range(seconds // step):
            outages.keep_beating()
            wait(step)
        outages.keep_beating()
        settle_due_games()

    return run


def writing(**options):
    table = ApiTable(**options)
    table.play_until("write")
    outages.keep_beating()
    return table


def time_left(table):
    return round(table.state(1)["view"]["deadline"] - time.time())


def misses():
    return LogEntry.objects.filter(by="deadline").count()


FIRST_TO_LOOK = {
    "heartbeat": lambda table: outages.keep_beating(),
    "start": lambda table: outages.resume(),
    "chore": lambda table: settle_due_games(),
    "page": lambda table: table.state(),
    "move": lambda table: table.move(0, {"type": "write", "text": "Enfin"}),
}


@pytest.mark.parametrize("first", FIRST_TO_LOOK)
def test_an_outage_across_a_deadline_costs_no_time_whoever_looks_first(run, wait, first):
    table = writing()
    run(60)
    wait(3 * DAY)
    FIRST_TO_LOOK[first](table)
    assert (misses(), time_left(table)) == (0, 120)
    run(118)
    assert (misses(), time_left(table)) == (0, 2)
    run(6)
    assert misses() > 0


@pytest.mark.parametrize("jump", [-DAY, -60, 60])
@pytest.mark.parametrize("first", ["heartbeat", "move"])
def test_a_jump_of_the_clock_changes_nothing(run, wait, jump, first):
    table = writing()
    run(20)
    wait(jump)
    FIRST_TO_LOOK[first](table)
    run(10)
    assert time_left(table) == 150
    assert Game.objects.get().awaiting["1"]["deadline"] == table.state(1)["view"]["deadline"]


def test_a_clock_wound_just_after_an_outage_gets_no_extra_time(run, wait):
    table = writing(pace="async")
    wait(DAY)
    table.play_until("vote")
    run(2)
    assert time_left(table) == 2 * DAY - 2


def test_open_pages_hear_of_it_and_the_journal_says_why(wait):
    table = writing()
    before = table.state()["view"]["revision"]
    wait(60)
    outages.keep_beating()
    assert table.state()["view"]["revision"] == before + 1
    assert "le temps perdu vous est rendu" in table.page(table.browser(0))


def test_a_timed_game_does_not_end_for_it(wait):
    table = writing(live_minutes=30)
    wait(DAY)
    table.play_until("vote")
    assert not Game.objects.get().snapshot["last_round"]
    assert Game.objects.get().stood_still == pytest.approx(DAY)


def test_an_outage_within_a_pause_is_given_back_once(run, wait):
    table = writing()
    hosting.use_power(code=table.code, seat_id=table.seat_id(0), act="pause")
    run(10)
    wait(DAY)
    hosting.use_power(code=table.code, seat_id=table.seat_id(0), act="resume")
    assert time_left(table) == 180


def test_data_from_before_the_first_heartbeat_resumes_from_its_last_move(wait):
    table = writing()
    Heartbeat.objects.all().delete()
    wait(DAY)
    outages.resume()
    assert (misses(), time_left(table)) == (0, 180)


def test_a_command_run_while_the_server_is_stopped_settles_nothing(wait, settings):
    table = writing()
    settings.SERVING = False
    wait(DAY)
    settle_due_games()
    assert (misses(), time_left(table)) == (0, 180)


def test_a_machine_whose_clock_is_out_of_step_settles_nothing(wait):
    table = writing()
    decision, clocks = table.state()["decision"], Game.objects.get().clocks
    Heartbeat.objects.update(machine="another", database_time=Now())
    wait(600)
    assert table.move(0, {"type": "write", "text": "Ici"}, decision).status_code == 503
    assert Game.objects.get().clocks == clocks
    Heartbeat.objects.update(database_time=Now() - timedelta(seconds=600))
    assert (time_left(table), misses()) == (180, 0)


def test_a_calm_site_seldom_writes_and_an_empty_one_never(run):
    def beats_in_a_minute():
        with CaptureQueriesContext(connection) as queries:
            run(60)
        return sum(query["sql"].startswith("UPDATE") for query in queries)

    assert beats_in_a_minute() == 0
    writing(pace="async")
    assert beats_in_a_minute() == 2


def test_a_move_seldom_asks_for_the_heartbeat(django_capture_on_commit_callbacks):
    table = writing()
    with django_capture_on_commit_callbacks(execute=True):
        table.move(0, {"type": "write", "text": "Un"})
    with CaptureQueriesContext(connection) as queries:
        assert table.move(1, {"type": "write", "text": "Deux"}).status_code == 200
    assert not [query for query in queries if "heartbeat" in query["sql"]]


@pytest.mark.django_db(transaction=True)
def test_a_beat_does_not_wait_for_the_disk_and_the_next_move_does():
    def waits_for_the_disk():
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA synchronous" if connection.vendor == "sqlite" else "SHOW synchronous_commit")
            return cursor.fetchone()[0] in {2, "on"}

    def note_writes(execute, statement, *details):
        if statement.startswith("UPDATE"):
            writes.append(waits_for_the_disk())
        return execute(statement, *details)

    writes = []
    if connection.vendor == "sqlite":
        connection.cursor().execute("PRAGMA synchronous = FULL")
    with connection.execute_wrapper(note_writes):
        outages.resume()
    assert (writes, waits_for_the_disk()) == ([False], True)
    connection.close()
