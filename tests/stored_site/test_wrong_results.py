"""Release 1.0.0 imported wrong_results/bgstats.json into the club "exemple", closed 2023–2024 and stored the site.

That season has a play of 17 newcomers and one with a traitor. The next has a play with stale teams.
"""

import json
from pathlib import Path

from tests.server import RealServer

STORED = Path(__file__).parent / "wrong_results"
COMPARISON = f"""
import json, pathlib
from games.clubs.models import Club
from games.clubs.services.clubs import found_club
from tests.games.clubs.cast import figures, import_text

def seen(club):
    return {{"all": figures(club), "season": figures(club, club.leagues.get().seasons.get(name="2023–2024"))}}

file, stored = pathlib.Path({str(STORED / "bgstats.json")!r}).read_bytes(), Club.objects.get()
import_text(fresh := found_club(name="Neuf"), file)
upgraded = seen(stored)
import_text(stored, file)
print(json.dumps([seen(fresh), upgraded, seen(stored)]))
"""


def test_the_upgrade_corrects_ratings_and_importing_again_corrects_teams(tmp_path):
    site = RealServer(tmp_path)
    for command in (["restore", str(STORED / "site.zip")], ["shell", "-v0", "-c", COMPARISON]):
        done = site.run(*command)
        assert done.returncode == 0, done.stderr
    fresh, upgraded, imported_again = json.loads(done.stdout)

    def ratings(rows):
        return {name: rating for name, *_figures, rating in rows}

    assert ratings(upgraded["season"]) == ratings(fresh["season"])
    wrong = {name for name, rating in ratings(upgraded["all"]).items() if rating != ratings(fresh["all"])[name]}
    assert wrong == {"Joueur 4", "Joueur 5", "Joueur 6"}
    assert imported_again["all"] == fresh["all"]
