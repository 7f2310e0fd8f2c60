"""A PostgreSQL server of a test's own, which it may stop."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path

from tests.server import free_port


class Cluster:
    def __init__(self):
        debian = sorted(Path("/usr/lib/postgresql").glob("*/bin"), key=lambda path: float(path.parent.name))
        self.programs = debian[-1] if debian else Path(shutil.which("pg_ctl")).parent
        self.port = free_port()
        self.url = f"postgres://postgres@127.0.0.1:{self.port}/postgres"
        # PostgreSQL refuses to run as root.
        self.user = "postgres" if os.geteuid() == 0 else None

    def __enter__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="tablee-cluster-"))
        if self.user:
            shutil.chown(self.folder, self.user)
        self.run("initdb", "--username=postgres", "--auth=trust", "--encoding=UTF8", "--locale=C.UTF-8", "--no-sync")
        self.start()
        return self

    def __exit__(self, *error):
        if (self.folder / "postmaster.pid").exists():
            self.stop()
        shutil.rmtree(self.folder)

    def start(self):
        options = f"-h 127.0.0.1 -p {self.port} -k {self.folder} -c fsync=off"
        self.run("pg_ctl", "--log", self.folder / "log", "--options", options, "--wait", "start")

    def stop(self):
        self.run("pg_ctl", "--mode=fast", "--wait", "stop")

    def run(self, program, *words):
        command = [self.programs / program, "--pgdata", self.folder, *words]
        subprocess.run(command, user=self.user, cwd=self.folder, check=True, stdout=subprocess.DEVNULL)
