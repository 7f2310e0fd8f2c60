"""The `tablee` command: prepares the data folder, then hands over to Django's commands."""

import os
import sys

import django
from django.core.management import execute_from_command_line
from django.db import DatabaseError

from cards.toolkit.refusals import Refusal
from config.translations.compiling import compile_if_stale

# These inspect or change the schema themselves, or need no site.
UNPREPARED = {"help", "version", "check", "migrate", "makemigrations", "showmigrations", "sqlmigrate", "spectacular"}


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    command = sys.argv[1] if len(sys.argv) > 1 else "help"
    if command == "serve":
        os.environ["TABLEE_SERVING"] = "on"
    try:
        compile_if_stale()
        django.setup()
        if command not in UNPREPARED and not command.startswith("-") and not {"-h", "--help"} & set(sys.argv):
            from config.preparation import prepare_site

            prepare_site()
        execute_from_command_line(["tablee", *sys.argv[1:]])
    except (Refusal, OSError, DatabaseError) as refusal:
        sys.exit(str(refusal))
