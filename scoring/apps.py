from typing import Any

from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.models.signals import post_migrate
from django.utils.translation import gettext_lazy as _

from cards.toolkit import chores


class ScoringConfig(AppConfig):
    name = "scoring"
    verbose_name = _("Reterra : scores")
    slots = {"scoring.sheet": ("sheet", "can_edit")}

    def ready(self) -> None:
        from scoring.boxes.services import adopt_device_box, delete_forgotten_boxes
        from scoring.sheets.services import delete_blank_sheets

        chores.every(6 * 3600, delete_blank_sheets)
        chores.every(24 * 3600, delete_forgotten_boxes)
        user_logged_in.connect(adopt_device_box)
        post_migrate.connect(recount_after_upgrade, self)


def recount_after_upgrade(plan: Any = None, **signal: Any) -> None:
    """Not a migration: clubs follow a sheet through its services, which need every table as it is today."""
    from scoring.sheets.services import recount_lone_zeros

    if plan:
        executor = MigrationExecutor(connection)
        if not executor.migration_plan(executor.loader.graph.leaf_nodes()):
            recount_lone_zeros()
