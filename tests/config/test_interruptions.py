"""A real server, its workers or its database stop, and come back."""

import http.cookiejar
import re
import sys
import time
import urllib.error
import urllib.request
from pathlib import Path
from urllib.parse import urlencode

import psutil
import psycopg
import pytest

from config.database import locks
from tests.api_players import ApiTable
from tests.config.cluster import Cluster

ROOT = Path(__file__).resolve().parents[2]
STORED = sorted((ROOT / "tests" / "stored_site").glob("*.zip"))[-1]
HOURGLASS = 10
WITH_A_SHORT_HOURGLASS = f"""
import os, django
os.environ |= {{"DJANGO_SETTINGS_MODULE": "config.settings", "TABLEE_SERVING": "on"}}
django.setup()
from config import cli
from games.tables.kinds import KINDS
type(KINDS["demots"].timing).seconds_for = lambda self, table, decision: {HOURGLASS} if decision.kind == "write" else 0
cli.main()
"""
KILLED_AT = """
import os, sys
from django.db.migrations.recorder import MigrationRecorder
from config import cli
record = MigrationRecorder.record_applied
MigrationRecorder.record_applied = lambda self, app, name: os._exit(9) if app == "games" else record(self, app, name)
cli.main()
"""


def program(source):
    return {"program": [sys.executable, "-c", source], "PYTHONPATH": str(ROOT)}


def wait_until(condition):
    patience = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < patience
        time.sleep(0.1)


class Visitor:
    def __init__(self, site):
        self.url = site.url
        self.browser = urllib.request.build_opener(urllib.request.HTTPCookieProcessor(http.cookiejar.CookieJar()))

    def open(self, path, form=None):
        try:
            answer = self.browser.open(self.url + path, form and urlencode(form).encode(), timeout=60)
        except urllib.error.HTTPError as error:
            answer = error
        with answer:
            return answer.status, answer.read().decode()


def about_to_run_out(site):
    """A table whose players write, with a few seconds left. Returns it with its deadline."""
    table = ApiTable.open(site.url, pace="live")
    table.play_until(lambda state: state["phase"] == "write")
    return table, table.state()["view"]["deadline"]


def assert_time_was_given_back(table, deadline, lost):
    state = table.state()
    assert state["phase"] == "write"
    assert state["view"]["deadline"] >= deadline + lost
    assert table.post(0, state["decision"], {"type": "write", "text": "Juste à temps"})[0] == 200


def sleep_past(deadline):
    time.sleep(max(deadline + 3 - time.time(), 0))


def test_players_get_back_the_time_for_which_the_server_was_stopped(new_site):
    with new_site(empty=False, **program(WITH_A_SHORT_HOURGLASS)) as site:
        table, deadline = about_to_run_out(site)
        site.kill()
        stopped = time.time()
        sleep_past(deadline)
        lost = time.time() - stopped
        site.start()
        assert_time_was_given_back(table, deadline, lost)
        wait_until(lambda: table.state()["phase"] != "write")
        assert "Traceback" not in site.log.read_text()


@pytest.mark.postgresql
def test_two_servers_ride_out_a_stop_of_postgresql(new_site):
    with Cluster() as database:
        options = {"DATABASE_URL": database.url, **program(WITH_A_SHORT_HOURGLASS)}
        with new_site("one", **options) as site, new_site("two", **options) as other:
            visitor, quiet = Visitor(site), Visitor(other)
            form = "/nouvelle-table/demots/"
            token = re.search(r'csrfmiddlewaretoken" value="(\w+)', visitor.open(form)[1])[1]
            table, deadline = about_to_run_out(site)
            pages = [form, f"/t/{table.code}/", "/healthz"]
            assert {quiet.open(path)[0] for path in pages * 5} == {200}
            database.stop()
            stopped = time.time()

            assert {visitor.open(path)[0] for path in [*pages, f"/api/v1/games/{table.code}/"] * 10} == {503}
            status, page = visitor.open(form, {"csrfmiddlewaretoken": token, "name": "Apolline"})
            assert (status, "Apolline" in page, "Les sabliers sont arrêtés" in page) == (503, True, True)
            sleep_past(deadline)
            lost = time.time() - stopped
            database.start()

            assert_time_was_given_back(table, deadline, lost)
            assert table.state(1)["view"]["deadline"] < time.time() + HOURGLASS + 2
            assert {one.open(path)[0] for one in (visitor, quiet) for path in pages * 5} == {200}
            with psycopg.connect(database.url, autocommit=True) as connection:
                holders = "SELECT count(*) FROM pg_locks WHERE locktype = 'advisory' AND objid = %s"
                wait_until(lambda: connection.execute(holders, [locks.SERVING]).fetchone() == (2,))
            log = site.log.read_text()
            assert ("does not answer" in log, "Traceback" in log, len(log) < 6000) == (True, False, True), log


def test_the_site_outlives_workers_killed_one_after_the_other(new_site):
    def workers():
        children = psutil.Process(site.process.pid).children()
        living = [child for child in children if child.status() != psutil.STATUS_ZOMBIE]
        return sorted((c for c in living if "resource_tracker" not in str(c.cmdline())), key=psutil.Process.create_time)

    def answers():
        assert site.process.poll() is None
        try:
            return Visitor(site).open("/healthz")[0] == 200
        except OSError:
            return False

    with new_site() as site:
        for _death in range(3):
            (newest := workers()[-1]).kill()
            wait_until(lambda dead=newest: not dead.is_running() and len(workers()) == 2)
            time.sleep(0.5)
        wait_until(answers)


def test_a_killed_first_start_and_a_killed_restore_leave_nothing_in_the_way(new_site):
    killed, site = new_site(**program(KILLED_AT)), new_site()
    assert killed.run("shell", "-c", "pass").returncode == 9
    assert killed.run("restore", str(STORED)).returncode == 9
    restored = site.run("restore", str(STORED))
    assert restored.returncode == 0, restored.stderr
    assert not list(site.data.glob("restoring-*")) + list(site.data.glob("backups/*"))


def test_a_killed_first_start_starts_again_and_is_still_an_empty_site(new_site):
    assert new_site(**program(KILLED_AT)).run("shell", "-c", "pass").returncode == 9
    with new_site() as site:
        assert not list(site.data.glob("backups/before-*"))
    restored = site.run("restore", str(STORED))
    assert restored.returncode == 0, restored.stderr
