"""A deck's list with 5,000 cards beside one with 110, and the import and export of those 5,000."""

import os
import time
from collections import defaultdict
from pathlib import Path
from statistics import median

import django

from tests.benchmarks.harness.measuring import QUICK, scratch_folder, spread, verdict

CARDS, ROUNDS = 5000, 3 if QUICK else 15


def milliseconds(work, *arguments):
    start = time.perf_counter()
    work(*arguments)
    return (time.perf_counter() - start) * 1000


def measure(folder):
    from django.db import connection
    from django.test.utils import CaptureQueriesContext

    from cards.models import Deck
    from config.backups.preparation import prepare_site
    from tests.cards.decks.deck_helpers import decks_command, starter_deck
    from tests.cast import account, signed_in

    prepare_site()
    texts = [card.text for card in starter_deck("defi").cards.all()]
    table = folder / "cards.csv"
    table.write_text("\n".join(["texte", *(f'"{n} {texts[n % len(texts)]}"' for n in range(CARDS))]), "utf-8")
    for label, action, path in (
        ("import", "import", table),
        ("the same import again", "import", table),
        ("XLSX export", "export", folder / "cards.xlsx"),
    ):
        spent = milliseconds(decks_command, action, "--deck", "defi", "--name", "Large", path)
        print(f"{CARDS} cards, {label}: {spent / 1000:.1f} s")

    client, large = signed_in(account("editor", role="editor")), Deck.objects.get(name="Large")
    assert large.cards.count() == CARDS
    pages = {
        "list of 110": starter_deck("defi").get_absolute_url(),
        f"list of {CARDS}": large.get_absolute_url(),
        "search": f"{large.get_absolute_url()}?q=ecrivez+le",
        "last page, alphabetical": f"{large.get_absolute_url()}?tri=alphabet&page=999",
        "sorted by livre d'or": f"{large.get_absolute_url()}?tri=livre-dor",
        "list of decks": "/admin/cards/deck/",
        "admin's list": f"/admin/cards/deficard/?paquet={large.pk}",
        "admin's search": "/admin/cards/deficard/?q=ecrivez+le",
        "history": "/admin/cards/change/",
        "admin's home": "/admin/",
    }

    def load(url):
        assert client.get(url, HTTP_HOST="localhost").status_code == 200

    queries, times = {}, defaultdict(list)
    for label, url in pages.items():
        with CaptureQueriesContext(connection) as captured:
            load(url)
        queries[label] = len(captured)
    for _round in range(ROUNDS):
        for label, url in pages.items():
            times[label].append(milliseconds(load, url))
    for label in pages:
        print(f"{label}: {spread(times[label])} ms, {queries[label]} queries")
    verdict("large list over small", median(times[f"list of {CARDS}"]) / median(times["list of 110"]), at_most=2)


if __name__ == "__main__":
    with scratch_folder() as data:
        os.environ.pop("DATABASE_URL", None)
        os.environ.update(TABLEE_DATA=data, TABLEE_RATE_LIMITS="off", DJANGO_SETTINGS_MODULE="config.settings")
        django.setup()
        measure(Path(data))
