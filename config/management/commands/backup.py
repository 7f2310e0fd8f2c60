from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand
from django.template.defaultfilters import filesizeformat
from django.utils.translation import gettext as _

from cards.toolkit.refusals import Refusal
from config.backups.writing import write_backup


class Command(BaseCommand):
    help = "Write the whole site to one file. Games may go on meanwhile."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        path = Path(file).resolve()
        if not path.parent.is_dir():
            raise Refusal(_("Le dossier %(folder)s n’existe pas.") % {"folder": path.parent})
        if str(file) == "-" or (path.exists() and not path.is_file()):
            raise Refusal(_("%(file)s n’est pas un fichier. Essayez par exemple tablee.zip.") % {"file": file})
        if self.belongs_to_the_site(path):
            raise Refusal(_("%(file)s fait partie du site : écrivez la sauvegarde ailleurs.") % {"file": file})
        write_backup(path)
        # Without its TABLEE_DATA, as under cron, the command saves another site, most likely an empty one.
        done = _("Le site de %(folder)s est sauvegardé dans %(file)s (%(size)s).")
        size = filesizeformat(path.stat().st_size)
        self.stdout.write(done % {"folder": settings.DATA_DIR, "file": file, "size": size})

    def belongs_to_the_site(self, path: Path) -> bool:
        is_own = path.parent == settings.DATA_DIR and path.name.startswith(("tablee.sqlite3", "secret-key"))
        return is_own or path.is_relative_to(settings.MEDIA_ROOT)
