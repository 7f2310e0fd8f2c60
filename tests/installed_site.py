"""`python -m tests.installed_site PATH/TO/tablee` uses an installed copy of the site, away from the checkout."""

import re
import sys
import tempfile
import urllib.request

from tests.api_players import ApiTable
from tests.server import RealServer

PAGES = ["/", "/compte/connexion/", "/admin/login/", "/score/", "/livre-dor/", "/clubs/", "/atelier/", "/api/v1/docs/"]


def fetch(url, language="fr"):
    request = urllib.request.Request(url, headers={"Cookie": f"django_language={language}"})
    with urllib.request.urlopen(request, timeout=120) as answer:
        return answer.read()


def use(server):
    for path in PAGES:
        for asset in re.findall(r'"(/static/[^"]+)"', fetch(server.url + path).decode()):
            assert fetch(server.url + asset), asset
    assert b"Skip to content" in fetch(server.url, "en")
    for game in ("demots", "reterra"):
        winners = ApiTable.open(server.url, game).finish()["winners"]
        assert winners
        print(f"The installed site played {game}: {', '.join(winners)} won.")
    backup = server.run("backup", str(server.data / "copy.zip"))
    assert backup.returncode == 0, backup.stderr


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as data, RealServer(data, program=[sys.argv[1]]) as installed:
        use(installed)
