"""What two servers' chores do at one instant, each in its own process."""

import time
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

from django.conf import settings
from django.utils import timezone

from games.clubs.models import EventKind, EventTable, Round, Way
from games.clubs.services import clubs, roster, titles
from games.clubs.services.events import fixtures, matchdays, planning
from games.models import Game


def draw_a_season():
    club = clubs.found_club(name="La Ludo")
    event = planning.create_event(
        club=club,
        kind=EventKind.FIXTURES,
        players=roster.players_named(club=club, names=[f"Joueur {number}" for number in range(8)]),
        day=timezone.localdate() + timedelta(days=2),
        title=titles.title_named(club=club, name="Reterra"),
        table_size=2,
        way=Way.ONLINE,
    )
    fixtures.draw_matchdays(event=event)


def open_with_the_other(name):
    matchday = Round.objects.get(number=1, is_opened=False)
    (settings.DATA_DIR / f"{name}.ready").touch()
    deadline = time.monotonic() + 120
    while len(list(settings.DATA_DIR.glob("*.ready"))) < 2:
        assert time.monotonic() < deadline, "The other process never came"
        time.sleep(0.001)
    matchdays.open_matchday(matchday)
    print(Game.objects.count(), EventTable.objects.exclude(game=None).count())


def test_two_processes_open_a_matchdays_tables_once(new_site):
    site = new_site()

    def run(call):
        done = site.run("shell", "-v0", "-c", f"from tests.games.clubs.events.test_two_processes import *; {call}")
        assert done.returncode == 0, done.stderr
        return done.stdout.split()

    run("draw_a_season()")
    with ThreadPoolExecutor() as pool:
        assert list(pool.map(run, [f"open_with_the_other({name!r})" for name in "ab"])) == [["4", "4"]] * 2
