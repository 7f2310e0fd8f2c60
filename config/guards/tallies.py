"""Counts over a window of time. They live in the database, so that all workers and servers share them."""

import time

from django.db import transaction
from django.db.models import F
from django.utils.crypto import salted_hmac

from config.models import Tally


@transaction.atomic
def add_one(subject: str, seconds: int) -> Tally:
    """The window opens with the first count."""
    now = time.time()
    tallies = Tally.objects.select_for_update()
    tally, _new = tallies.get_or_create(key=_key(subject), defaults={"expires_at": now + seconds})
    if tally.expires_at <= now:
        tally.count, tally.expires_at = 0, now + seconds
    tally.count += 1
    tally.save()
    return tally


def take_one_back(subject: str) -> None:
    Tally.objects.filter(key=_key(subject), count__gt=0).update(count=F("count") - 1)


def _key(subject: str) -> str:
    return salted_hmac("tally", subject.encode(errors="replace"), algorithm="sha256").hexdigest()
