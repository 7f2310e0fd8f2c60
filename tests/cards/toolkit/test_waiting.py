"""Jobs on a real server that has room for one at a time."""

import socket
import time
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
import requests

from cards.toolkit.jobs.queue import MOST_FOR_A_VISITOR
from tests.server import RealServer

NAVIGATION = {"Accept": "text/html,application/xhtml+xml,*/*", "User-Agent": "Mozilla/5.0"}
SITE = {"DJANGO_SETTINGS_MODULE": "tests.cards.toolkit.slow_site.settings", "TABLEE_JOBS": "1"}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with RealServer(tmp_path_factory.mktemp("site"), **SITE) as server:
        yield server


@pytest.fixture(autouse=True)
def empty_queue(server, tmp_path):
    yield
    (tmp_path / "gate").touch()
    eventually(lambda: not tickets(server))


def eventually(check):
    for _try in range(2400):
        if found := check():
            return found
        time.sleep(0.05)
    raise AssertionError("It never happened.")


def tickets(server):
    return [path for path in server.data.glob("jobs/queue/*") if not path.suffix]


def ask(server, folder, name):
    connection = socket.create_connection(("127.0.0.1", server.port))
    connection.sendall(f"GET /gated/{name}?folder={folder} HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n".encode())
    return connection


def process_of(path):
    eventually(path.exists)
    return psutil.Process(int(path.read_text()))


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_a_script_waits_for_the_file_itself_and_a_browser_on_a_page(server, tmp_path):
    with ThreadPoolExecutor() as pool:
        script = pool.submit(requests.get, f"{server.url}/gated/first?folder={tmp_path}")
        process_of(tmp_path / "first")
        page = requests.get(f"{server.url}/gated/second?folder={tmp_path}", headers=NAVIGATION)
        (tmp_path / "gate").touch()
    assert (script.result().content, script.result().history) == (b"first", [])
    assert "1 fichier passe avant le vôtre" in page.text
    assert page.headers["Refresh"] == "2"
    address = eventually(lambda: requests.get(page.url).headers["Refresh"].partition("url=")[2])
    file = requests.get(server.url + address)
    assert (file.content, file.headers["Content-Disposition"]) == (b"second", 'attachment; filename="second"')


def test_waiting_requests_leave_pages_free_and_are_dropped_with_their_clients(server, tmp_path):
    first = ask(server, tmp_path, "first")
    job = process_of(tmp_path / "first")
    others = [ask(server, tmp_path, "other") for _other in range(MOST_FOR_A_VISITOR - 1)]
    eventually(lambda: len(tickets(server)) == MOST_FOR_A_VISITOR)
    assert [requests.get(server.url, timeout=60).status_code for _page in range(6)] == [200] * 6
    refused = requests.get(f"{server.url}/gated/more?folder={tmp_path}", timeout=60)
    assert (refused.status_code, refused.headers["Retry-After"]) == (429, "15")
    for connection in others:
        connection.close()
    eventually(lambda: len(tickets(server)) == 1)
    first.close()
    eventually(lambda: has_ended(job))
    assert not (tmp_path / "other").exists()


def test_a_job_is_dropped_when_its_waiting_page_is_closed(server, tmp_path):
    page = requests.get(f"{server.url}/gated/job?folder={tmp_path}", headers=NAVIGATION)
    job = process_of(tmp_path / "job")
    (server.data / "jobs" / "downloads" / page.url.split("/")[-2] / "seen").unlink()
    eventually(lambda: has_ended(job))
    eventually(lambda: "plus personne ne l’attendait" in requests.get(page.url).text)
    assert "Recommencer" in requests.get(page.url).text


def test_a_job_dies_with_its_worker_and_frees_its_place(server, tmp_path):
    with ask(server, tmp_path, "first"):
        job = process_of(tmp_path / "first")
        job.parent().kill()
        eventually(lambda: has_ended(job))
    (tmp_path / "gate").touch()
    assert requests.get(f"{server.url}/gated/second?folder={tmp_path}", timeout=120).content == b"second"
