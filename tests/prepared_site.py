"""A new site, prepared once by `tablee` itself and copied wherever a test needs one.

It is kept between runs, under a hash of the files that make it. `tests/test_prepared_site.py` compares it with a
site started from nothing.
"""

import hashlib
import os
import re
import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, suppress
from functools import cache
from pathlib import Path

import django
from filelock import FileLock

from tests import postgresql

CHECKOUT = Path(__file__).resolve().parent.parent
MANAGE = [sys.executable, str(CHECKOUT / "manage.py")]
KEPT_IN = CHECKOUT / ".venv" / "prepared-sites"
KEPT_SECONDS = 3 * 3600
NOT_INHERITED = ("DJANGO_", "TABLEE_", "DATABASE_URL", "PYTHONDONTWRITEBYTECODE")
MAKES_THE_CONTENT = (
    r"/migrations/|starter|/art/|/(buildings|tiles)/(services|codec|tile)"
    r"|/(apps|editors|freshness|index|picture_store|preparation)\.py"
)
MAKES_THE_STATIC_FILES = r"/static/|/static_files\.py"


def plain_environment():
    return {name: value for name, value in os.environ.items() if not name.startswith(NOT_INHERITED)}


def copy_site(folder, database_url):
    """Into a data folder and its PostgreSQL database, or its SQLite file if `database_url` is empty."""
    prepared = _site(on_postgresql=bool(database_url))
    shutil.copytree(prepared / "uploads", folder / "uploads", dirs_exist_ok=True)
    shutil.copy(prepared / "fresh-fingerprint", folder)
    if database_url:
        postgresql.replace(database_url, template=_template_of(prepared))
        return
    # SQLite's own copy, since a live server's thread may still have the file open.
    with (
        closing(sqlite3.connect(f"{(prepared / 'tablee.sqlite3').as_uri()}?immutable=1", uri=True)) as source,
        closing(sqlite3.connect(folder / "tablee.sqlite3", timeout=60)) as target,
    ):
        target.execute("PRAGMA synchronous=OFF")
        source.backup(target)


def copy_static_files(folder):
    shutil.copytree(_static_files() / "static", folder / "static")


@cache
def _site(*, on_postgresql):
    def prepare(folder):
        database_url = postgresql.url_of(_template_of(folder)) if on_postgresql else ""
        if database_url:
            postgresql.replace(database_url)
        _run([*MANAGE, "shell", "--no-imports", "-c", "pass"], folder, DATABASE_URL=database_url)

    sources = [(str(path.relative_to(CHECKOUT)), path.read_bytes()) for path in _sources(MAKES_THE_CONTENT)]
    return _kept([sources, on_postgresql and postgresql.identity()], prepare)


@cache
def _static_files():
    def collect(folder):
        _run([sys.executable, "-m", __name__], folder, TABLEE_SERVING="on", DJANGO_SETTINGS_MODULE="config.settings")

    # By place and date, which is how `tablee serve` tells whether it must collect them again.
    return _kept([(str(path), path.stat().st_mtime_ns) for path in _sources(MAKES_THE_STATIC_FILES)], collect)


def _sources(pattern):
    files = (path for package in ("cards", "config", "games", "scoring") for path in (CHECKOUT / package).rglob("*.*"))
    named = (path for path in files if re.search(pattern, path.relative_to(CHECKOUT).as_posix()))
    return [CHECKOUT / "constraints.txt", *sorted(path for path in named if path.is_file() and ".pyc" not in path.name)]


def _kept(made_from, make):
    folder = KEPT_IN / hashlib.sha256(repr(made_from).encode()).hexdigest()[:16]
    KEPT_IN.mkdir(parents=True, exist_ok=True)
    with FileLock(folder.with_suffix(".lock")):
        if not (folder / "ready").exists():
            _forget_unused()
            shutil.rmtree(folder, ignore_errors=True)
            make(folder)
        (folder / "ready").touch()
    return folder


def _forget_unused():
    for mark in KEPT_IN.glob("*/ready"):
        with suppress(FileNotFoundError):
            if mark.stat().st_mtime < time.time() - KEPT_SECONDS:
                mark.unlink()
                shutil.rmtree(mark.parent)
                if postgresql.SERVER_URL:
                    postgresql.drop(_template_of(mark.parent))


def _template_of(folder):
    return f"tablee_prepared_{folder.name}"


def _run(command, folder, **environment):
    environment = plain_environment() | {"TABLEE_DATA": str(folder)} | environment
    done = subprocess.run(command, env=environment, cwd=CHECKOUT, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, f"The site could not be prepared:\n{done.stderr}"


if __name__ == "__main__":
    django.setup()
    from config.site import static_files

    static_files.collect()
