"""Fills a site with sample entries, for benchmarks. Run it through `tablee shell`."""

import datetime
import json
import random
from itertools import accumulate

from django.db import transaction
from django.test import Client

from cards.decks.faces import face_of
from games.accounts.models import Guest, User
from games.clubs.services.clubs import found_club
from games.livre_dor.models import Audience, Consent, Entry, Recueil, Review, Shelf
from games.livre_dor.services.compiling import add_entries
from games.livre_dor.services.nominating import keep_prompt
from tests.games.livre_dor.people import url
from tests.games.livre_dor.samples import cards

RARE_WORD, RARE_COUNT = "ornithorynque", 20
SYLLABLES = ["la", "mi", "ré", "son", "tou", "pa", "che", "vin", "dor", "lu", "gri", "ba", "fon", "né", "cou", "ri"]
VOCABULARY = [a + b + c for a in SYLLABLES for b in SYLLABLES for c in SYLLABLES]
FREQUENCIES = list(accumulate(1 / rank for rank in range(1, len(VOCABULARY) + 1)))
CLUBS, RECUEIL_SIZE = 20, 200


@transaction.atomic
def fill(size):
    """A third each for a table, a club and everyone, over ten years. Prints a member's cookie and addresses."""
    chance = random.Random(size)
    member = User.objects.create_user("sample-member")
    shelves = [found_club(name="Club d’essai", founder=member).shelf]
    shelves += [Shelf.objects.create(name=f"Club d’essai {number}") for number in range(1, CLUBS)]
    prompts = [keep_prompt(face_of(card)) for card in (*cards(), *cards("defi"))]
    entries = []
    for number in range(size):
        is_rare = number % (size // RARE_COUNT) == 0
        words = chance.choices(VOCABULARY, cum_weights=FREQUENCIES, k=60) + [RARE_WORD] * is_rare
        entry = Entry(
            body=" ".join(words).capitalize() + ".",
            signature=f"Auteur {chance.randrange(size // 30)}",
            prompt=chance.choice(prompts),
            shelf=chance.choice(shelves),
            written_on=datetime.date(2015, 1, 1) + datetime.timedelta(3650 * number // size),
            audience=Audience.EVERYONE
            if is_rare
            else chance.choice([Audience.TABLE, Audience.CLUB, Audience.EVERYONE]),
            consent=Consent.GIVEN,
            review=Review.APPROVED,
            by_child=False,
        )
        entry.derive()
        entries.append(entry)
    Entry.objects.bulk_create(entries, batch_size=500)

    editor = Guest.objects.create(token_hash="sample", user=member)
    recueil = Recueil.objects.create(editor=editor, title="Recueil d’essai", audience=Audience.EVERYONE)
    chosen = [entry.pk for entry in entries if entry.is_public][:RECUEIL_SIZE]
    add_entries(recueil=recueil, chosen=Entry.objects.filter(pk__in=chosen))
    browser = Client()
    browser.force_login(member)
    cookie = f"sessionid={browser.cookies['sessionid'].value}"
    print(json.dumps({"cookie": cookie, "shelf": shelves[0].key, "pdf": url("download", recueil.key, "pdf")}))
