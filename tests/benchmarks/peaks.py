"""Memory and time of the worst accepted input of each kind, while another table plays. Names choose among the cases."""

import asyncio
import json
import re
import signal
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial

import psutil
import requests

from tests.benchmarks.harness import worst_inputs as worst
from tests.benchmarks.harness.measuring import QUICK, benchmark_server, p95
from tests.benchmarks.livre_dor import move_times

MEGABYTE = 1024 * 1024
JOB_MEGABYTES, MACHINE_MEGABYTES = 500, 1024
TEXTS, ROWS, FILES = (60, 5000, 500) if QUICK else (600, 50_000, 5000)
PHONE = (9248, 6936)


def visitor(server, kind="", count=0):
    order = f"from tests.benchmarks.harness.worst_inputs import fill; fill({kind!r}, {count})"
    result = server.run("shell", "-v0", "-c", order)
    assert result.returncode == 0, result.stderr
    site, session = json.loads(result.stdout), requests.Session()
    session.cookies["sessionid"] = site["session"]
    return session, site


def download(kind, count, address, server, at_once=1):
    session, site = visitor(server, kind, count)

    def fetch(_number):
        answer = session.get(server.url + site[address])
        assert answer.content.startswith((b"%PDF", b"PK")), said_in(answer)

    def run():
        with ThreadPoolExecutor(at_once) as pool:
            list(pool.map(fetch, range(at_once)))

    return run


def upload(address, name, make, server):
    (session, site), content = visitor(server), make()
    url = server.url + site[address]
    session.get(url)

    def run():
        form = {"csrfmiddlewaretoken": session.cookies["csrftoken"]}
        answer = session.post(url, form, files={"files" if address == "cards" else "file": (name, content)})
        # A preview shows the picture that was made, or offers to confirm the import.
        assert re.search(r"[0-9a-f]{64}\.jpg|/import/\d+/", answer.text), said_in(answer)

    return run


def said_in(answer):
    return " ".join(re.sub(r"<[^>]*>", " ", answer.text.partition("<main")[2]).split())[:900]


def photo(name, *description, **options):
    return partial(upload, "cards", name, partial(worst.picture, *description, **options))


def full_zip():
    small = worst.picture("JPEG", (400, 300))
    return worst.zipped((f"{number}.jpg", small) for number in range(FILES))


CASES = {
    "six-booklets": partial(download, "booklet", 24, "pdf", at_once=6),
    **{kind: partial(download, kind, TEXTS, "pdf") for kind in ("prose", "lines", "stanzas", "marks", "scripts")},
    "photos": partial(download, "photos", TEXTS, "pdf"),
    "epub": partial(download, "photos", TEXTS, "epub"),
    "deck": partial(download, "photos", min(TEXTS, 270), "deck"),
    "jpeg": photo("photo.jpg", "JPEG", PHONE),
    "progressive": photo("photo.jpg", "JPEG", (8100, 6100), progressive=True, subsampling=0),
    "png": photo("photo.png", "PNG", (8000, 8000), "RGBA", compress_level=1),
    "webp": photo(
        "photo.webp", "WEBP", (5184, 3456), "RGBA", lossless=True, method=0, quality=0, xmp=bytes(17 * MEGABYTE)
    ),
    "heic": photo("photo.heic", "HEIF", PHONE, quality=20, enc_params={"preset": "ultrafast"}),
    "zip": partial(upload, "cards", "photos.zip", full_zip),
    "xlsx": partial(upload, "results", "results.xlsx", partial(worst.xlsx, ROWS)),
    "ods": partial(upload, "results", "results.ods", partial(worst.ods, ROWS)),
}


def watch_memory(server, has_ended):
    """The peaks of the job's processes, known by their low priority, and of all the server's."""
    parent, job_peak, whole_peak = psutil.Process(server.process.pid), 0, 0
    while not has_ended():
        family, jobs, others = [parent, *parent.children(recursive=True)], [], 0
        for process in family:
            with suppress(psutil.Error):
                if process.nice() > parent.nice():
                    jobs.append(process)
                else:
                    # Workers share pages, which this counts once.
                    memory = process.memory_full_info()
                    others += getattr(memory, "pss", memory.rss)
        for _glance in range(25):
            with suppress(psutil.Error):
                used = sum(process.memory_info().rss for process in jobs)
                job_peak, whole_peak = max(job_peak, used), max(whole_peak, used + others)
            time.sleep(0.008)
    return job_peak // MEGABYTE, whole_peak // MEGABYTE


def jobs_processor_time(server):
    workers = psutil.Process(server.process.pid).children()
    return sum(sum(worker.cpu_times()[2:4]) for worker in workers)


async def measure(server, name):
    run, start, spent = CASES[name](server), time.perf_counter(), jobs_processor_time(server)
    work = asyncio.ensure_future(asyncio.to_thread(run))
    memory = asyncio.ensure_future(asyncio.to_thread(watch_memory, server, work.done))
    moves = await move_times(server.port, lambda times: work.done() and len(times) > 1)
    seconds, (job, whole) = time.perf_counter() - start, await memory
    figures = f"job {job} MB, whole server {whole} MB, {seconds:.0f} s"
    figures += (
        f" ({jobs_processor_time(server) - spent:.0f} s of processor); {len(moves)} moves, p95 {p95(moves):.0f} ms"
    )
    failure = work.exception()
    print(f"{name}: {figures}{f'; FAILED: {failure!r}' if failure else ''}", flush=True)
    return not failure and job < JOB_MEGABYTES and whole < MACHINE_MEGABYTES


if __name__ == "__main__":
    # Stopped from outside, it must still stop its server.
    signal.signal(signal.SIGTERM, lambda *_signal: sys.exit(1))
    # One job at a time, as the server chooses by itself on a machine of 1 GB.
    with benchmark_server(workers=2, TABLEE_JOBS="1") as site:
        missed = [name for name in sys.argv[1:] or CASES if not asyncio.run(measure(site, name))]
    sys.exit(f"Past a limit: {', '.join(missed)}" if missed else 0)
