"""boardgame.io, installed from npm into a temporary folder for the length of one run."""

import os
import socket
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

from tests.benchmarks.harness.client import TEXT
from tests.benchmarks.harness.measuring import scratch_folder
from tests.server import free_port

HERE = Path(__file__).parent
PACKAGES = ["boardgame.io@0.50.2", "node-persist@3.1.3", "socket.io-client@4"]


@contextmanager
def peer_server():
    """Yields a function that plays some new tables there, and returns the moves a second."""
    with scratch_folder() as folder:
        install = ["npm", "install", "--prefix", folder, "--silent", "--no-audit", "--ignore-scripts", *PACKAGES]
        subprocess.run(install, check=True)
        port, environment = free_port(), os.environ | {"NODE_PATH": f"{folder}/node_modules", "NODE_ENV": "production"}

        def moves_a_second(tables, players, moves):
            command = ["node", HERE / "players.js", *map(str, (port, tables, players, moves)), TEXT]
            return float(
                subprocess.run(command, env=environment, check=True, stdout=subprocess.PIPE, timeout=300).stdout
            )

        with subprocess.Popen(["node", HERE / "server.js", str(port), f"{folder}/games"], env=environment) as server:
            try:
                _wait_for(port)
                yield moves_a_second
            finally:
                server.kill()


def _wait_for(port):
    for _try in range(300):
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.1)
    raise RuntimeError("The peer did not start.")
