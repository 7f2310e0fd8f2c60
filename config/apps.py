from django.apps import AppConfig
from django.core import checks

from cards.toolkit import chores
from cards.toolkit.ports import check_ports
from cards.toolkit.slot_checks import check_slots

HOUR = 3600


class HostingConfig(AppConfig):
    name = "config"
    slots = dict.fromkeys(("site.head", "site.banner", "site.home", "site.footer", "admin.home"), ())

    def ready(self) -> None:
        from cards.toolkit.jobs.files import sweep_job_files
        from config.backups import copies
        from config.site import housekeeping
        from games.tables.services import outages

        checks.register(check_ports)
        checks.register(check_slots, checks.Tags.templates)
        chores.every(HOUR, housekeeping.clear_what_has_expired)
        chores.every(HOUR / 6, copies.keep_daily_copy)
        chores.every(60, sweep_job_files)
        chores.every(1, outages.keep_beating)
