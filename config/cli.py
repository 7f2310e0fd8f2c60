"""The `tablee` command: prepares the data folder, then hands over to Django's commands."""

import gc
import io
import locale
import os
import shlex
import sqlite3
import sys

import django
from django.conf import settings
from django.core.management import execute_from_command_line
from django.db import DatabaseError
from django.utils.translation import gettext as _

from cards.toolkit.refusals import Refusal
from config.site import environment
from config.translations.compiling import compile_if_stale

# These inspect or change the schema themselves, or need no site.
UNPREPARED = {
    *("help", "version", "check", "spectacular", "restore"),
    *("migrate", "makemigrations", "showmigrations", "sqlmigrate"),
}
INTERRUPTED = 130


def main() -> None:
    use_utf8()
    # Loading Django makes many objects and little garbage: the default threshold spends a sixth of a start on them.
    gc.set_threshold(50_000)
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    command = sys.argv[1] if len(sys.argv) > 1 else "help"
    if command == "serve":
        os.environ["TABLEE_SERVING"] = "on"
    try:
        compile_if_stale()
        django.setup()
        only_asks = command in {"help", "version"} or command.startswith("-") or {"-h", "--help"} & set(sys.argv)
        if not only_asks:
            name_the_folder()
        if not only_asks and command not in UNPREPARED:
            from config.backups.preparation import prepare_site

            prepare_site()
        execute_from_command_line(["tablee", *sys.argv[1:]])
    except Refusal as refusal:
        sys.exit(str(refusal))
    except (OSError, DatabaseError, sqlite3.Error) as error:
        from config.database.failures import explain

        sys.exit(explain(error))
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)


def name_the_folder() -> None:
    """Where a checkout chose it. On standard error, which leaves a command's own output whole."""
    if os.environ.get("TABLEE_DATA") or not environment.is_checkout():
        return
    print(_("Dossier des données : %(folder)s") % {"folder": settings.DATA_DIR}, file=sys.stderr)
    if (other := environment.user_folder()) == settings.DATA_DIR:
        advice = _("« make run » sert un autre dossier. Pour servir celui-ci : make run TABLEE_DATA=%(folder)s")
    elif environment.holds_a_site(other):
        advice = _("Un autre site existe. Pour l’utiliser, commencez la commande par TABLEE_DATA=%(folder)s")
    else:
        return
    print(advice % {"folder": shlex.quote(str(other))}, file=sys.stderr)


def use_utf8() -> None:
    """Cards, names and messages are UTF-8 whatever the locale: under cron, or in an old terminal."""
    if locale.getencoding().lower() != "utf-8" and sys.platform != "win32" and not sys.flags.utf8_mode:
        os.execv(sys.executable, [sys.executable, "-X", "utf8", *sys.orig_argv[1:]])
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
