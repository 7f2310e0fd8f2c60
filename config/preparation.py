from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock

from cards.starter.loading import load_starter_content


def migrations_pending() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def prepare_site() -> None:
    """Bring an empty or older data folder up to this version."""
    with FileLock(settings.DATA_DIR / "preparing.lock"):
        if migrations_pending():
            call_command("migrate", interactive=False, verbosity=0)
        load_starter_content()
