"""For `image.sh`: takes the image's description, then the command that runs a program in it."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

import psutil

from tests.installed_site import fetch, use
from tests.server import RealServer


class Container(RealServer):
    def run(self, *words):
        return super().run(*(word.replace(str(self.data), "/data") for word in words))

    def kill(self):
        """buildah starts its program in a session of its own."""
        family = psutil.Process(self.process.pid).children(recursive=True) if self.process.poll() is None else []
        super().kill()
        for process in family:
            if process.is_running():
                process.kill()


def main(description, *inside):
    config = json.loads(Path(description).read_text())["Docker"]["config"]
    assert list(config["Volumes"]) == ["/data"]
    assert subprocess.check_output([*inside, "id", "--user"]).strip() == b"1000"
    with tempfile.TemporaryDirectory() as folder:
        # The image's own command, on loopback and on a free port.
        site = Container(folder, program=[*inside, config["Cmd"][0]])
        health = [*inside, *(word.replace("8000", str(site.port)) for word in config["Healthcheck"]["Test"][1:])]
        assert subprocess.run(health, capture_output=True).returncode == 1
        with site:
            assert subprocess.run(health).returncode == 0
            use(site)
            assert fetch(f"{site.url}/atelier/imprimer/plateau-1.pdf").startswith(b"%PDF")
            assert "/data" in site.log.read_text()
    print("The image runs as a plain user, passes its health check and prints a PDF.")


if __name__ == "__main__":
    main(*sys.argv[1:])
