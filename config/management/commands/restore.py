from argparse import ArgumentParser
from datetime import datetime
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand
from django.utils import timezone
from django.utils.translation import gettext as _

from cards.toolkit.dates import long_date
from config.backups.preparation import prepare_site
from config.backups.restoring import check_backup, restore_backup


class Command(BaseCommand):
    help = "Restore a backup, on SQLite or on PostgreSQL. The server must be stopped."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--force", action="store_true", help="replace this site's data, after backing it up")
        parser.add_argument("--check", action="store_true", help="only check the file")

    def handle(self, *args: Any, file: Path, force: bool, check: bool, **options: Any) -> None:
        taken = timezone.localtime(datetime.fromisoformat(check_backup(file).created_at))
        date = long_date(taken, "DATETIME_FORMAT")
        if check:
            self.stdout.write(_("La sauvegarde du %(date)s est intacte.") % {"date": date})
            return
        replaced = restore_backup(file, overwrite=force)
        prepare_site()
        self.stdout.write(_("La sauvegarde du %(date)s est restaurée.") % {"date": date})
        self.stdout.write(_("Vos données sont dans %(folder)s") % {"folder": settings.DATA_DIR})
        for saved in replaced:
            self.stdout.write(_("Les données remplacées sont gardées dans %(file)s.") % {"file": saved})
