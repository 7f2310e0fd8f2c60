from django.core.management import call_command

from cards.starter.loading import load_starter_content
from config.backups import copies, databases, freshness, schema
from config.database import locks


def prepare_site() -> None:
    """Bring an empty or older site up to this version, backing an older one up first."""
    with locks.preparing():
        databases.clear_abandoned_drafts()
        applied, known = set(schema.applied_migrations()), schema.known_migrations()
        was_cut_short = freshness.is_first_start_unfinished() and applied <= known
        if was_cut_short and applied != known:
            # A migration may have been applied and not recorded.
            databases.empty_database()
        if is_first_start := was_cut_short or not applied:
            freshness.begin_first_start()
        if applied != known:
            if not is_first_start:
                copies.take_copy("before-upgrade")
            call_command("migrate", interactive=False, verbosity=0)
        load_starter_content()
        if is_first_start:
            freshness.remember_fresh_site()
