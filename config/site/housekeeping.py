"""Clears what nobody will come back to. A game that has started is never cleared."""

import time

from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import transaction
from django.utils import timezone

from config.models import Submission, Tally
from games.models import Game, Status

DAY = 24 * 3600


def clear_what_has_expired() -> None:
    Tally.objects.filter(expires_at__lt=time.time()).delete()
    Submission.objects.filter(at__lt=time.time() - Submission.KEPT_SECONDS).delete()
    Session.objects.filter(expire_date__lt=timezone.now()).delete()
    if settings.LOBBY_DAYS:
        clear_lobbies(idle_since=time.time() - settings.LOBBY_DAYS * DAY)


def clear_lobbies(*, idle_since: float) -> None:
    abandoned = Game.objects.filter(status=Status.LOBBY, moved_at__lt=idle_since)
    for pk in list(abandoned.values_list("pk", flat=True)):
        # Read again under its lock: someone may have started it meanwhile.
        with transaction.atomic():
            for game in abandoned.select_for_update().filter(pk=pk):
                game.delete()
