from contextlib import suppress
from pathlib import Path
from zipfile import ZipFile

from django.conf import settings
from django.db.models import Model
from django.utils import timezone

from cards.toolkit import site_settings
from config.backups import archive, rows, schema


def write_backup(path: Path) -> None:
    """One instant of the site, taken while games run."""
    with archive.new_archive(path) as backup:
        with rows.snapshot():
            migrations = schema.applied_migrations()
            tables = {name: _write_table(backup, model) for name, model in schema.tables_after(migrations).items()}
        # After the rows, since a file is always stored before the row that names it.
        _write_uploads(backup, Path(settings.MEDIA_ROOT))
        with suppress(FileNotFoundError):
            backup.write(site_settings.path(), archive.SETTINGS)
        backup.writestr(archive.SECRET_KEY, settings.SECRET_KEY)
        backup.writestr(archive.MANIFEST, archive.Manifest(timezone.now().isoformat(), migrations, tables).as_json())


def _write_table(backup: ZipFile, model: type[Model]) -> archive.TableEntry:
    count = 0
    with backup.open(archive.table_member(model._meta.db_table), "w", force_zip64=True) as member:
        for line in rows.read_rows(model):
            member.write(line)
            count += 1
    return {"columns": list(rows.stored_fields(model)), "rows": count}


def _write_uploads(backup: ZipFile, folder: Path) -> None:
    for file in sorted(folder.rglob("*")):
        if file.is_file() and file.suffix != ".part":
            with suppress(FileNotFoundError):
                backup.write(file, archive.UPLOADS + file.relative_to(folder).as_posix())
