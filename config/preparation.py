from django.core.management import call_command

from cards.starter.loading import load_starter_content
from config import locks
from config.backups import copies, freshness, schema


def prepare_site() -> None:
    """Bring an empty or older site up to this version, backing an older one up first."""
    with locks.preparing():
        applied, known = set(schema.applied_migrations()), schema.known_migrations()
        if applied != known:
            if applied:
                copies.take_copy("before-upgrade")
            call_command("migrate", interactive=False, verbosity=0)
        load_starter_content()
        if not applied:
            freshness.remember_fresh_site()
