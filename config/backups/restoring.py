"""A backup goes into the schema of its own day, which then migrates: so any later version restores it."""

import shutil
from collections.abc import Collection
from pathlib import Path
from zipfile import ZipFile

from django.conf import settings
from django.core.management.color import no_style
from django.core.management.sql import emit_post_migrate_signal
from django.db import DatabaseError, IntegrityError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.utils.translation import gettext as _

from cards.toolkit import site_settings
from cards.toolkit.files import whole_file, write_whole
from cards.toolkit.refusals import Conflict
from config.backups import archive, copies, databases, freshness, rows, schema
from config.database import locks
from config.site import environment


def check_backup(path: Path) -> archive.Manifest:
    with archive.checked_archive(path) as (backup, manifest):
        _check_contents(backup, manifest)
        return manifest


def restore_backup(path: Path, *, overwrite: bool = False) -> list[Path]:
    """Returns where the data that it replaced was saved."""
    with archive.checked_archive(path) as (backup, manifest), locks.preparing():
        _check_contents(backup, manifest)
        if locks.is_served():
            raise Conflict(_("Le site est en marche : arrêtez « tablee serve » avant de restaurer."))
        databases.clear_abandoned_drafts()
        replaced = _save_present_data(overwrite)
        with databases.replacing_database():
            try:
                _load_tables(backup, manifest)
            except IntegrityError as error:
                raise archive.damaged(path) from error
            _migrate_to(schema.known_migrations())
            emit_post_migrate_signal(verbosity=0, interactive=False, db=connection.alias)
            uploads = _extract_uploads(backup)
        environment.store_secret_key(settings.DATA_DIR, backup.read(archive.SECRET_KEY).decode())
        _restore_settings(backup)
        freshness.forget()
        aside = _clear_uploads_except(uploads, are_saved=replaced is not None and replaced.suffix == ".zip")
    return [saved for saved in (replaced, aside) if saved]


def _check_contents(backup: ZipFile, manifest: archive.Manifest) -> None:
    schema.require_known(manifest.migrations)
    archive.uploads_in(backup)
    for member in (archive.SECRET_KEY, *map(archive.table_member, manifest.tables)):
        backup.getinfo(member)


def _save_present_data(overwrite: bool) -> Path | None:
    try:
        if not freshness.holds_data():
            return None
        if overwrite:
            return copies.take_copy("before-restore", keep=None)
    except (DatabaseError, archive.LaterVersion):
        if connection.vendor != "sqlite":
            raise
        if overwrite:
            return databases.set_sqlite_files_aside()
    reason = _("Ce site contient déjà des données : rien n’a été changé. Ajoutez --force pour les remplacer.")
    raise Conflict(reason)


def _load_tables(backup: ZipFile, manifest: archive.Manifest) -> None:
    _migrate_to(manifest.migrations)
    tables = schema.tables_after(manifest.migrations)
    with transaction.atomic(), connection.cursor() as cursor:
        # A migration may have added rows, which the backup holds too.
        connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), list(tables), allow_cascade=True))
        for name, model in tables.items():
            entry = manifest.tables[name]
            with backup.open(archive.table_member(name)) as lines:
                if rows.insert_rows(model, entry["columns"], lines) != entry["rows"]:
                    raise ValueError(name)
        connection.check_constraints()
        for statement in connection.ops.sequence_reset_sql(no_style(), list(tables.values())):
            cursor.execute(statement)


def _migrate_to(migrations: Collection[schema.Migration]) -> None:
    executor = MigrationExecutor(connection, _settle_constraints)
    # Asked for a migration that another one depends on, Django would go back to it.
    earlier = {parent.key for migration in migrations for parent in executor.loader.graph.node_map[migration].parents}
    executor.migrate([migration for migration in sorted(migrations) if migration not in earlier])


def _settle_constraints(action: str, *details: object) -> None:
    """On PostgreSQL all migrations share one transaction here, so each must leave foreign keys as a commit would."""
    if action == "apply_success" and connection.vendor == "postgresql":
        connection.check_constraints()


def _restore_settings(backup: ZipFile) -> None:
    if archive.SETTINGS in backup.namelist():
        write_whole(site_settings.path(), backup.read(archive.SETTINGS), private=True)
    else:
        site_settings.path().unlink(missing_ok=True)


def _extract_uploads(backup: ZipFile) -> set[Path]:
    targets = {name: Path(settings.MEDIA_ROOT, path) for name, path in archive.uploads_in(backup).items()}
    for name, target in targets.items():
        target.parent.mkdir(parents=True, exist_ok=True)
        with backup.open(name) as source, whole_file(target, sync=False) as copy:
            shutil.copyfileobj(source, copy)
    return set(targets.values())


def _clear_uploads_except(kept: set[Path], *, are_saved: bool) -> Path | None:
    """With a lost or damaged database, no copy holds the newer uploads. Returns the folder that they then go to."""
    others = [file for file in Path(settings.MEDIA_ROOT).rglob("*") if file.is_file() and file not in kept]
    aside = copies.new_path("before-restore", "uploads") if others and not are_saved else None
    for file in others:
        if aside:
            target = aside / file.relative_to(settings.MEDIA_ROOT)
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.move(file, target)
        else:
            file.unlink()
    return aside
