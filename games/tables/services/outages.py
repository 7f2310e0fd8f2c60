"""Clocks stand still while the site is down, and do not follow a jump of the system's clock.

Servers keep a heartbeat in the database. Whoever first finds the present too far from its last beat, a request or a
chore, moves every game's clocks by the difference, in the transaction that writes the next beat.
"""

import logging
import socket
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial

from django.conf import settings
from django.db import connection, transaction
from django.db.models import F, Max, Q, QuerySet
from django.db.models.functions import Now
from django.utils.translation import gettext as _

from cards.toolkit import news
from cards.toolkit.refusals import Refusal
from games.models import Actor, Game, Heartbeat, LogEntry, Pace, Status
from games.tables import ports, rests, topics

logger = logging.getLogger(__name__)

BUSY_INTERVAL, CALM_INTERVAL = 2, 30
# How late a beat may be, and how far apart two machines' clocks.
SLACK_SECONDS = 5
NEAR_SECONDS = 3600


@dataclass
class Span:
    start: float = 0
    end: float = 0


# What this process knows to be free of outages, so that most moves need not ask.
_checked = Span()


def is_accounted_for(now: float) -> bool:
    """False if `catch_up` must run before any clock is read or wound at this moment."""
    if _checked.start <= now <= _checked.end:
        return True
    beat = Heartbeat.objects.first()
    if beat is None:
        return not settings.SERVING
    if _covers(beat, now) and settings.SERVING:
        transaction.on_commit(partial(_remember, now, min(now, beat.at + beat.interval) + SLACK_SECONDS))
    return _covers(beat, now)


def catch_up() -> None:
    if not is_accounted_for(time.time()):
        _beat()


def resume() -> None:
    """For a server that starts alone: however short the silence was, it was an outage."""
    _beat(after_stop=True)


def keep_beating() -> None:
    """A site with no game in progress writes nothing."""
    if not _playing().exists():
        return
    beat, now = Heartbeat.objects.first(), time.time()
    if beat is None or not _covers(beat, now) or beat.interval > _interval(now) or now >= beat.at + beat.interval:
        _beat()


def _remember(start: float, end: float) -> None:
    global _checked
    _checked = Span(start - 1, end)


def _covers(beat: Heartbeat, now: float) -> bool:
    return beat.at - SLACK_SECONDS <= now <= beat.at + beat.interval + SLACK_SECONDS


def _playing() -> QuerySet[Game]:
    return Game.objects.filter(status=Status.PLAYING)


def _interval(now: float) -> float:
    pressed = Q(due_at__lt=now + NEAR_SECONDS) | Q(pace=Pace.LIVE, paused_at=None, moved_at__gt=now - NEAR_SECONDS)
    return BUSY_INTERVAL if _playing().filter(pressed).exists() else CALM_INTERVAL


def _beat(*, after_stop: bool = False) -> None:
    with _unsynced_transaction():
        beat, now = _locked_heartbeat(), time.time()
        if after_stop or not _covers(beat, now):
            if not after_stop:
                _refuse_if_out_of_step(beat, now)
            _move_clocks(beat.at, now)
        signature = {"machine": socket.gethostname(), "database_time": Now()}
        Heartbeat.objects.update(at=now, interval=_interval(now), **signature)


def _locked_heartbeat() -> Heartbeat:
    if not Heartbeat.objects.exists():
        # Data from before the first beat: the last move is the last sign of life.
        last_move = Game.objects.aggregate(last=Max("moved_at"))["last"] or time.time()
        first = Heartbeat(pk=1, at=last_move, interval=0, machine=socket.gethostname(), database_time=Now())
        Heartbeat.objects.bulk_create([first], ignore_conflicts=True)
    return Heartbeat.objects.select_for_update().get()


def _refuse_if_out_of_step(beat: Heartbeat, now: float) -> None:
    """Two machines that disagree on the time would move the clocks to and fro for ever."""
    if beat.machine == socket.gethostname():
        return
    silence = Heartbeat.objects.annotate(now=Now()).values_list("now", flat=True).get() - beat.database_time
    if abs(silence.total_seconds()) <= beat.interval + SLACK_SECONDS and (
        abs(now - beat.at - silence.total_seconds()) > 1
    ):
        logger.error("This machine's clock is out of step with that of %s", beat.machine)
        reason = _("Ce serveur n’est pas à l’heure : rien n’a été changé. Réessayez dans un instant.")
        raise Refusal(reason, code="unavailable", status=503)


def _move_clocks(last_beat: float, now: float) -> None:
    games = list(_playing().select_for_update().defer("snapshot").order_by("pk"))
    for game in games:
        # A move shows that the site was still up.
        since = last_beat if now < last_beat else max(last_beat, min(game.moved_at, now))
        if abs(now - since) >= 1:
            _delay(game, now - since, now)
    if games:
        ports.notices().follow_the_clocks(now - last_beat)


def _delay(game: Game, seconds: float, now: float) -> None:
    def later(moment: float | None) -> float | None:
        return moment and moment + seconds

    clocks = {name: deadline + seconds for name, deadline in game.clocks.items()}
    earliest = min(clocks.values(), default=0)
    for name in {one["clock"] for one in game.awaiting.values()} & clocks.keys():
        clocks[name] = rests.by_day(game, clocks[name])
    changes = {
        "clocks": clocks,
        "awaiting": {seat: one | {"deadline": clocks.get(one["clock"])} for seat, one in game.awaiting.items()},
        "due_at": game.due_at and game.due_at + seconds + (min(clocks.values(), default=0) - earliest),
        "paused_at": later(game.paused_at),
        "moved_at": min(game.moved_at, now),
        "stood_still": F("stood_still") + seconds,
    }
    if game.paused_at is None and (game.due_at or game.options.get("minutes")):
        # A new revision redraws the hourglass on open pages.
        changes["revision"] = game.revision + 1
        told = [{"type": "table", "act": "outage", "who": None}] if seconds > 0 else []
        LogEntry.objects.create(game=game, number=game.revision + 1, by=Actor.TABLE, events=told, at=now)
    Game.objects.filter(pk=game.pk).update(**changes)
    news.publish(topics.of_table(game.pk))


@contextmanager
def _unsynced_transaction() -> Iterator[None]:
    """A beat is not worth a wait for the disk: one that a power cut loses only gives the players more time."""
    if connection.in_atomic_block:
        yield
        return
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            with transaction.atomic():
                cursor.execute("SET LOCAL synchronous_commit = off")
                yield
            return
        usual = cursor.execute("PRAGMA synchronous").fetchone()[0]
        cursor.execute(f"PRAGMA synchronous = {min(usual, 1)}")
        try:
            with transaction.atomic():
                yield
        finally:
            cursor.execute(f"PRAGMA synchronous = {usual}")
