"""`tablee serve` as users run it, on loopback, for tests and benchmarks."""

import os
import signal
import socket
import subprocess
import time
import urllib.request
from pathlib import Path

from config.cli import UNPREPARED
from tests import postgresql, prepared_site
from tests.prepared_site import MANAGE, plain_environment


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def site_environment(data, **extra):
    """In a run on PostgreSQL each data folder has a database of its own; DATABASE_URL="" asks for SQLite."""
    if postgresql.SERVER_URL and "DATABASE_URL" not in extra:
        extra["DATABASE_URL"] = postgresql.database_for(data)
    return plain_environment() | {"TABLEE_DATA": str(data), "TABLEE_RATE_LIMITS": "off"} | extra


class RealServer:
    """A new site is a copy of the prepared one. Unless told, one with its own program or database is `empty`.

    It has two workers whatever the machine, so that news must cross between them. None leaves the choice to `serve`.
    """

    serve_options, patience = (), 120

    def __init__(self, data, *, program=MANAGE, workers=2, empty=None, **environment):
        self.empty = program != MANAGE or bool(environment.get("DATABASE_URL")) if empty is None else empty
        self.data, self.program, self.port, self.workers = Path(data), program, free_port(), workers
        self.environment = site_environment(data, **environment)
        self.url = f"http://127.0.0.1:{self.port}"
        self.log = self.data / f"server-{self.port}.log"

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *error):
        self.kill()

    def start(self):
        self.furnish()
        if not self.empty and not (self.data / "static").exists():
            prepared_site.copy_static_files(self.data)
        with self.log.open("ab") as log:
            command = [*self.program, "serve", "--port", str(self.port), *self.serve_options]
            command += ["--workers", str(self.workers)] if self.workers else []
            self.process = subprocess.Popen(
                command, env=self.environment, cwd=self.data, stdout=log, stderr=log, start_new_session=True
            )
        for _ in range(10 * self.patience):
            if self.process.poll() is not None:
                break
            try:
                urllib.request.urlopen(f"{self.url}/healthz", timeout=30).close()
                return
            except OSError:
                time.sleep(0.1)
        self.kill()
        raise RuntimeError(f"The server did not start:\n{self.log.read_text()}")

    def furnish(self):
        self.data.mkdir(parents=True, exist_ok=True)
        is_new = not any((self.data / name).exists() for name in ("secret-key", "tablee.sqlite3", "fresh-fingerprint"))
        if is_new and not self.empty:
            prepared_site.copy_site(self.data, self.environment.get("DATABASE_URL", ""))

    def kill(self):
        if self.process.poll() is None:
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()

    def run(self, *words, typed=None):
        """Run a `tablee` command on this server's site."""
        if words[0] not in UNPREPARED:
            self.furnish()
        command = [*self.program, *words]
        return subprocess.run(command, input=typed, env=self.environment, capture_output=True, encoding="utf-8")
