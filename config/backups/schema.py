"""The database's tables as they were after a given list of migrations, whatever today's models are."""

from collections.abc import Collection

from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model

from config.backups.archive import LaterVersion

Migration = tuple[str, str]
Tables = dict[str, type[Model]]
# Counts that expire within hours, and that a visit alone may change.
PASSING_TABLES = {"config_tally"}


def applied_migrations() -> list[Migration]:
    return sorted(MigrationRecorder(connection).applied_migrations())


def known_migrations() -> set[Migration]:
    return set(MigrationLoader(None).graph.nodes)


def require_known(migrations: Collection[Migration]) -> None:
    if not known_migrations().issuperset(migrations):
        raise LaterVersion


def tables_after(migrations: Collection[Migration]) -> Tables:
    require_known(migrations)
    state = MigrationLoader(None).project_state(list(migrations))
    return {
        model._meta.db_table: model
        for model in state.apps.get_models(include_auto_created=True)
        if model._meta.managed and not model._meta.proxy and model._meta.db_table not in PASSING_TABLES
    }
