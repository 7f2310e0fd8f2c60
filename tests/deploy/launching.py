"""`python -m tests.deploy.launching` runs the macOS launcher on this system, from an archive, in an empty home."""

import subprocess
import tempfile
from pathlib import Path

from tests.api_players import ApiTable
from tests.server import RealServer

ROOT = Path(__file__).parents[2]


def main(home):
    source = home / "Téléchargements de Zoé"
    source.mkdir()
    subprocess.run(["tar", "-x"], input=subprocess.check_output(["git", "archive", "HEAD"], cwd=ROOT), cwd=source)
    (home / "browser").write_text(f'#!/bin/sh\necho "$1" >> "{home}/opened"\n')
    (home / "browser").chmod(0o755)
    # RealServer begins with `serve`, which the launcher adds itself.
    launcher = ["sh", "-c", 'shift; exec "$0" --host 127.0.0.1 "$@"', str(source / "deploy" / "Tablee-macOS.command")]
    site = RealServer(home / "site", program=launcher, XDG_DATA_HOME=str(home), BROWSER=str(home / "browser"))
    site.patience = 900
    for _click in range(2):
        with site:
            assert ApiTable.open(site.url, "reterra", players=2).finish()["winners"]
        assert site.log.read_text().count("Installing Tablée") == 1
    assert (home / "opened").read_text().count(f"{site.url}/compte/premier-administrateur/") == 2
    print("The launcher installed once, served twice, and opened the browser each time.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
