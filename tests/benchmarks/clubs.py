"""Whether a club's standings page slows down as its history grows, and whether an import grows linearly."""

import os
import time
from collections import defaultdict
from datetime import timedelta
from itertools import count
from statistics import median

import django

from tests.benchmarks.harness.measuring import QUICK, scratch_folder, verdict

SMALL, LARGE = (200, 2000) if QUICK else (1000, 10_000)
PAGES, IMPORTS = (5, 1) if QUICK else (21, 3)
ROSTER = [f"Joueur {number}" for number in range(30)]


def timed(work, *arguments, **options):
    """Processor time: all the work is done in this process, and other programs then disturb it less."""
    start = time.process_time()
    result = work(*arguments, **options)
    return time.process_time() - start, result


def report(label, times, **target):
    small, large = median(times[SMALL]), median(times[LARGE])
    label = f"{label}: {large * 1000:.0f} ms with {LARGE} plays, {small * 1000:.0f} ms with {SMALL}"
    if target:
        verdict(label, large / small, **target)
    else:
        print(label, flush=True)


def measure():
    from django.test import Client
    from django.utils import timezone

    from config.backups.preparation import prepare_site
    from games.clubs.services import importing
    from games.clubs.services.clubs import found_club
    from games.clubs.services.import_undoing import undo_import
    from tests.games.clubs import cast

    prepare_site()
    today, clubs, numbers = timezone.localdate(), {}, count()
    times = defaultdict(lambda: defaultdict(list))

    def as_bg_stats(size):
        plays = (
            cast.bg_play(
                f"play-{number}",
                *((1 + (number + 7 * seat) % len(ROSTER), f"{40 - seat}+3", seat == 0) for seat in range(4)),
                when=f"{today - timedelta(number // 10)} 20:15:00",
            )
            for number in range(size)
        )
        return cast.bg_export(*plays, names=ROSTER)

    def played(size):
        for number in range(size):
            seats = [(ROSTER[(number + 7 * seat) % len(ROSTER)], 40 + number % 50 - seat) for seat in range(4)]
            yield number, today - timedelta(number // 10), dict(seats)

    def as_columns(size):
        rows = (f"{day};Tarot;" + ";".join(str(s.get(name, "")) for name in ROSTER) for _n, day, s in played(size))
        return "\n".join(["Date;Jeu;" + ";".join(ROSTER), *rows])

    def as_lists(size):
        rows = (f"{day};Tarot;{', '.join(scores)};{next(iter(scores))}" for _n, day, scores in played(size))
        return "\n".join(["Date;Jeu;Joueurs;Gagnant", *rows])

    def as_boardgamegeek(size):
        def play(number, day, scores):
            seats = "".join(f'<player name="{name}" score="{score}"/>' for name, score in scores.items())
            return f'<play id="{number}" date="{day}"><item name="Tarot"/><players>{seats}</players></play>'

        return f"<plays>{''.join(play(*each) for each in played(size))}</plays>"

    for label, write in (
        ("BoardGameGeek's plays", as_boardgamegeek),
        ("a column for each player", as_columns),
        ("lists of names", as_lists),
        ("a BG Stats export", as_bg_stats),
        ("a table", lambda size: cast.long_history(size, last_day=today, names=ROSTER)),
    ):
        files = {size: write(size).encode() for size in (SMALL, LARGE)}
        for _turn in range(IMPORTS):
            for size, content in files.items():
                clubs[size] = found_club(name=f"Club {next(numbers)}", is_public=True)
                reading, history = timed(importing.read_history, content)
                writing, summary = timed(importing.import_history, club=clubs[size], history=history)
                assert summary.created == size
                times[label][size].append(reading + writing)
                times["lock"][size].append(writing)
        report(f"Importing {label}", times[label], at_most=1.25 * LARGE / SMALL)
    report("Of which with the database locked", times["lock"])

    for size in (SMALL, LARGE):
        club, text = found_club(name=f"Club {next(numbers)}"), as_columns(size)
        importing.import_history(club=club, history=importing.read_history(text.encode()))
        history = importing.read_history(text.replace("Tarot", "Belote", size // 2).encode())
        seconds, summary = timed(importing.import_history, club=club, history=history)
        assert (summary.created, summary.updated) == (0, size // 2)
        times["Importing again, half the plays corrected"][size].append(seconds)
        times["Undoing it"][size].append(timed(undo_import, club=club, import_id=club.imports.first().pk)[0])
    for label in ("Importing again, half the plays corrected", "Undoing it"):
        report(label, times[label], at_most=1.25 * LARGE / SMALL)

    client = Client(headers={"Host": "localhost"})

    def load(size, label, query="?saison=toutes"):
        seconds, page = timed(client.get, clubs[size].url("standings") + query)
        assert page.status_code == 200 and ROSTER[0] in page.text
        times[label][size].append(seconds)

    for size in clubs:
        load(size, "Standings, first load after the import")
        load(size, "warming up", "")
    report("Standings, first load after the import", times["Standings, first load after the import"])
    labels = "All-time standings", "The season's standings", "All-time standings, first load after a new result"
    for turn in range(PAGES):
        for size, club in clubs.items():
            cast.record(club, " > ".join(ROSTER[turn : turn + 4]), game="Tarot", day=today)
            load(size, labels[2])
            load(size, "warming up", "")
            load(size, labels[0])
            load(size, labels[1], "")
    for label in labels:
        report(label, times[label], at_most=1.5)


if __name__ == "__main__":
    with scratch_folder() as data:
        os.environ |= {"TABLEE_DATA": data, "DJANGO_SETTINGS_MODULE": "config.settings", "TABLEE_RATE_LIMITS": "off"}
        django.setup()
        measure()
