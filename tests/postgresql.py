"""Databases for the real servers of a run on PostgreSQL, dropped when it ends."""

import atexit
import os
import secrets
from functools import cache
from pathlib import Path
from urllib.parse import urlsplit

import psycopg

SERVER_URL = os.environ.get("DATABASE_URL", "")


def database_for(folder):
    return _database_named(Path(folder).resolve())


@cache
def _database_named(folder):
    assert SERVER_URL, "This needs a PostgreSQL server in DATABASE_URL."
    name = f"tablee_test_{secrets.token_hex(6)}"
    _execute(f"CREATE DATABASE {name}")
    atexit.register(_execute, f"DROP DATABASE {name} WITH (FORCE)")
    return urlsplit(SERVER_URL)._replace(path=f"/{name}").geturl()


def _execute(statement):
    with psycopg.connect(SERVER_URL, autocommit=True) as server:
        server.execute(statement)
