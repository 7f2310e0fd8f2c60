import json
import sys
import time

import pytest
import time_machine
from django.db import transaction
from django.test import override_settings
from django.urls import get_resolver
from django.utils import translation

from cards.toolkit.typesetting import typeset
from tests.access.walking import Walker
from tests.cast import Site


def data_as_document(template, data, **options):
    """Much quicker than typesetting, and leaves a document's words readable."""
    return json.dumps(data, ensure_ascii=False).encode()


@pytest.fixture(scope="package")
def walker(django_db_setup, django_db_blocker):
    """The site is furnished once, in a transaction that outlasts this package's tests."""
    assert get_resolver().url_patterns  # imports every view
    with (
        django_db_blocker.unblock(),
        override_settings(EMAIL_HOST="mail.troupe.example"),
        translation.override("fr"),
        time_machine.travel(time.time(), tick=False) as clock,  # no deadline passes during the walk
        pytest.MonkeyPatch.context() as patch,
        transaction.atomic(),
    ):
        for name, module in list(sys.modules.items()):
            if name.startswith(("cards.", "games.", "scoring.")) and vars(module).get("typeset") is typeset:
                patch.setattr(module, "typeset", data_as_document)
        # A backup cannot be taken inside a transaction.
        patch.setattr("config.backups.copies.write_backup", lambda path: path.write_bytes(b"A backup."))
        patch.setattr("games.notices.pushing.is_known_service", lambda endpoint: ".troupe.example/" in endpoint)
        site = Site()
        clock.shift(1)  # so that signing in again is a change
        yield Walker(site)
        transaction.set_rollback(True)
    for backup in site.files[-1].parent.glob("download-*"):
        backup.unlink()
