"""`tablee serve` as users run it, on loopback, for tests and benchmarks."""

import os
import signal
import socket
import subprocess
import sys
import time
import urllib.request
from pathlib import Path

from tests import postgresql

MANAGE = [sys.executable, str(Path(__file__).resolve().parent.parent / "manage.py")]
NOT_INHERITED = ("DJANGO_", "TABLEE_", "DATABASE_URL", "PYTHONDONTWRITEBYTECODE")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def site_environment(data, **extra):
    """In a run on PostgreSQL each data folder has a database of its own; DATABASE_URL="" asks for SQLite."""
    if postgresql.SERVER_URL and "DATABASE_URL" not in extra:
        extra["DATABASE_URL"] = postgresql.database_for(data)
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(NOT_INHERITED)}
    return inherited | {"TABLEE_DATA": str(data), "TABLEE_RATE_LIMITS": "off"} | extra


class RealServer:
    def __init__(self, data, *, program=MANAGE, workers=2, **environment):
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
        self.data.mkdir(parents=True, exist_ok=True)
        with self.log.open("ab") as log:
            command = [*self.program, "serve", "--port", str(self.port), "--workers", str(self.workers)]
            self.process = subprocess.Popen(
                command, env=self.environment, cwd=self.data, stdout=log, stderr=log, start_new_session=True
            )
        for _ in range(1200):
            if self.process.poll() is not None:
                break
            try:
                urllib.request.urlopen(f"{self.url}/healthz", timeout=30).close()
                return
            except OSError:
                time.sleep(0.1)
        self.kill()
        raise RuntimeError(f"The server did not start:\n{self.log.read_text()}")

    def kill(self):
        if self.process.poll() is None:
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()

    def run(self, *words):
        """Run a `tablee` command on this server's site."""
        return subprocess.run([*self.program, *words], env=self.environment, capture_output=True, encoding="utf-8")
