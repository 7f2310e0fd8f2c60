import os
import subprocess
import sys
import threading
from dataclasses import replace

import psutil
import pytest

from cards.toolkit import slow_work, typesetting
from cards.toolkit.jobs import queue
from cards.toolkit.jobs.clients import Client, working_for
from cards.toolkit.jobs.files import jobs_folder, sweep_job_files
from cards.toolkit.jobs.limits import MEGABYTE
from cards.toolkit.refusals import Refusal
from cards.toolkit.slow_work import allowing, run_apart
from cards.toolkit.typesetting import typeset
from tests.cards.toolkit.slow_site import work

ENDLESS = "#let total = 0\n#for a in range(9999) { for b in range(9999) { for c in range(9999) { total += 1 } } }"


@pytest.fixture(autouse=True)
def serving(settings, tmp_path):
    settings.SERVING, settings.DATA_DIR = True, tmp_path


def code_of(job, *args):
    with pytest.raises(Refusal) as raised:
        job(*args)
    assert not list(jobs_folder("queue").iterdir())
    return raised.value.code


def document(folder, source):
    (folder / "document.typ").write_text(source)
    return folder / "document.typ"


def test_a_job_gives_back_its_own_refusal():
    assert code_of(run_apart, work.refuse) == "no"


def test_a_job_that_needs_no_app_loads_none():
    assert run_apart(work.count_apps) == 0


def test_a_job_is_stopped_at_its_time_limit(tmp_path):
    with allowing(seconds=0.2):
        assert code_of(run_apart, work.wait_for_gate, tmp_path, "job") == "out_of_time"
        assert code_of(typeset, document(tmp_path, ENDLESS), {}) == "out_of_time"
    assert not [child for child in psutil.Process().children() if str(tmp_path) in " ".join(child.cmdline())]


def test_a_job_is_stopped_at_its_memory_limit(tmp_path, monkeypatch):
    for module in (slow_work, typesetting):
        monkeypatch.setattr(module, "LIMITS", replace(module.LIMITS, memory=150 * MEGABYTE))
    assert code_of(run_apart, work.take_memory) == "out_of_memory"
    greedy = document(tmp_path, '#let kept = range(900).map(n => str(n) + "x" * 1000000)' + "\n" + ENDLESS)
    assert code_of(typeset, greedy, {}) == "out_of_memory"


def test_a_crash_is_not_blamed_on_memory():
    assert code_of(run_apart, work.crash) == "interrupted"


def test_a_job_that_writes_goes_on_when_its_client_has_left(tmp_path):
    (tmp_path / "gate").touch()
    with working_for(Client(is_gone=lambda: True, only_reads=False)):
        assert run_apart(work.wait_for_gate, tmp_path, "job") == b"job"


def test_no_more_jobs_run_than_there_are_places():
    running, counts = [], []

    def job(number):
        with queue.turn_for(Client(visitor=str(number)), places=2, patience=60):
            running.append(number)
            threading.Event().wait(0.02)
            counts.append(len(running))
            running.remove(number)

    threads = [threading.Thread(target=job, args=(number,)) for number in range(12)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert len(counts) == 12
    assert max(counts) <= 2


def test_a_job_gives_up_when_its_patience_ends_and_a_dead_workers_place_is_taken_back():
    ticket = queue.next_ticket(Client(), [])
    left = [jobs_folder("queue") / name for name in (ticket.name, ticket.name + queue.RUNNING)]
    for path in left:
        path.touch()
    with pytest.raises(Refusal) as raised, queue.turn_for(Client(), places=1, patience=0):
        pass
    assert raised.value.status == 429
    for path in left:
        os.utime(path, (0, 0))
    with queue.turn_for(Client(), places=1, patience=0):
        assert not any(path.exists() for path in left)


def test_one_visitor_neither_fills_the_queue_nor_makes_others_wait_for_all_their_jobs():
    tickets = []
    for _job in range(queue.MOST_FOR_A_VISITOR):
        tickets.append(queue.next_ticket(Client("school", "greedy"), tickets))
    with pytest.raises(Refusal):
        queue.next_ticket(Client("school", "greedy"), tickets)
    for other in (Client("school", "pupil"), Client("home", "parent")):
        ticket = queue.next_ticket(other, tickets)
        assert sorted([*tickets, ticket]).index(ticket) == 1


def test_one_network_leaves_room_for_others_whatever_its_cookies():
    tickets = []
    for number in range(queue.MOST_FOR_A_NETWORK):
        tickets.append(queue.next_ticket(Client("school", str(number)), tickets))
    with pytest.raises(Refusal):
        queue.next_ticket(Client("school", "another"), tickets)
    ticket = queue.next_ticket(Client("home", "parent"), tickets)
    assert sorted([*tickets, ticket]).index(ticket) == 1


def test_old_downloads_are_erased():
    old, new = jobs_folder("downloads/old"), jobs_folder("downloads/new")
    os.utime(old, (0, 0))
    sweep_job_files()
    assert (old.exists(), new.exists()) == (False, True)


def test_typst_dies_with_its_parent_where_the_kernel_does_not_see_to_it(tmp_path):
    (tmp_path / "main.typ").write_text(ENDLESS)
    (tmp_path / "data.json").write_text("{}")
    command = [sys.executable, "-m", "cards.toolkit.typst_program", tmp_path, "pdf", "144", "1"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, cwd=typesetting.SOURCES) as process:
        try:
            while sum(psutil.Process(process.pid).cpu_times()[:2]) < 0.5 and process.poll() is None:
                threading.Event().wait(0.05)
            assert process.poll() is None
            process.stdin.close()
            assert process.wait(60) == 1
        finally:
            process.kill()


def test_processor_time_stops_a_job_long_before_the_clock(tmp_path, monkeypatch):
    monkeypatch.setattr("cards.toolkit.jobs.limits.BY_THE_CLOCK", 100)
    with allowing(seconds=1), pytest.raises(Refusal, match="limite de 1 s"):
        typeset(document(tmp_path, ENDLESS), {})
