"""Backups, the disk and the clock."""

import shutil
import tempfile
import time
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.db.models import Max
from django.template.defaultfilters import filesizeformat
from django.utils import timezone
from django.utils.translation import gettext as _

from cards.toolkit.dates import long_date
from cards.toolkit.refusals import Refusal
from config.backups import copies
from config.backups.restoring import check_backup
from config.doctor.findings import Finding, fault, fine, warning
from games.models import Game
from games.tables.services.outages import SLACK_SECONDS

MEGABYTE = 1024 * 1024
LEAST_FREE, COMFORTABLE_FREE = 100 * MEGABYTE, 1000 * MEGABYTE
LATE_DAYS, LATE_DAYS_BY_HAND = 2, 7
CLOCK_SLACK_SECONDS = 60


def check_backups(*, read_the_last: bool) -> Iterator[Finding]:
    kept = copies.kept_copies()
    if not settings.DAILY_BACKUPS:
        yield warning(_("Le site ne fait pas de copie quotidienne, car TABLEE_DAILY_BACKUPS vaut 0."))
    if not kept:
        yield warning(_("Ce serveur ne garde encore aucune sauvegarde."))
        return
    taken_at = kept[0].stat().st_mtime
    days = (time.time() - taken_at) / copies.DAY
    if days > (LATE_DAYS if settings.DAILY_BACKUPS else LATE_DAYS_BY_HAND):
        yield warning(_("La dernière sauvegarde est ancienne : %(date)s."), date=_shown(taken_at))
    else:
        reminder = _("Dernière sauvegarde : %(date)s. Gardez-en une ailleurs que sur cette machine.")
        yield fine(reminder, date=_shown(taken_at))
    if read_the_last:
        try:
            check_backup(kept[0])
        except Refusal:
            yield fault(_("La sauvegarde %(file)s est abîmée : faites-en une autre."), file=kept[0].name)


def check_disk() -> Iterator[Finding]:
    folder = Path(settings.DATA_DIR)
    free = shutil.disk_usage(folder).free
    values = {"size": filesizeformat(free), "folder": folder}
    # A restore holds a copy of the site beside the site.
    needed = max([COMFORTABLE_FREE, *(3 * path.stat().st_size for path in copies.kept_copies()[:1])])
    if free < needed:
        scarce = _("Il ne reste que %(size)s sur le disque de %(folder)s : faites de la place.")
        yield (fault if free < LEAST_FREE else warning)(scarce, **values)
    else:
        yield fine(_("Il reste %(size)s sur le disque de %(folder)s."), **values)
    try:
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        yield fault(_("Le site ne peut pas écrire dans %(folder)s (%(cause)s)."), folder=folder, cause=error.strerror)


def check_clock() -> Iterator[Finding]:
    """With no outside call: against what the site has already seen, and against its database."""
    now = time.time()
    yield fine(_("Heure du serveur : %(date)s (%(zone)s)."), date=_shown(now), zone=settings.TIME_ZONE)
    last_move = Game.objects.aggregate(last=Max("moved_at"))["last"] or 0
    latest = max([last_move, *(path.stat().st_mtime for path in copies.kept_copies()[:1])])
    if latest > now + CLOCK_SLACK_SECONDS:
        reason = _("L’horloge a reculé : le site a déjà servi le %(date)s. Mettez cette machine à l’heure.")
        yield fault(reason, date=_shown(latest))
    if (gap := _gap_to_the_database()) > SLACK_SECONDS:
        reason = _("Cette machine et sa base de données ont %(gap)d secondes d’écart : mettez-les à l’heure.")
        yield fault(reason, gap=gap)


def _gap_to_the_database() -> float:
    if connection.vendor != "postgresql":
        return 0
    with connection.cursor() as cursor:
        cursor.execute("SELECT clock_timestamp()")
        return float(abs(cursor.fetchone()[0].timestamp() - time.time()))


def _shown(moment: float) -> str:
    return long_date(timezone.localtime(datetime.fromtimestamp(moment, UTC)), "DATETIME_FORMAT")
