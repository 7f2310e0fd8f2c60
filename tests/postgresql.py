"""Databases for the tests and real servers of a run on PostgreSQL, dropped when it ends."""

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
    atexit.register(drop, name)
    return url_of(name)


def url_of(name):
    return urlsplit(SERVER_URL)._replace(path=f"/{name}").geturl()


def name_in(url):
    return urlsplit(url).path.lstrip("/")


def replace(url, template="template1"):
    drop(name_in(url))
    _execute(f"CREATE DATABASE {name_in(url)} TEMPLATE {template}")


def drop(name):
    _execute(f"DROP DATABASE IF EXISTS {name} WITH (FORCE)")


def identity():
    """Differs once the server has restarted, or another has taken its address."""
    with psycopg.connect(SERVER_URL) as server:
        return SERVER_URL, server.execute("SELECT pg_postmaster_start_time()::text").fetchone()


def _execute(statement):
    with psycopg.connect(SERVER_URL, autocommit=True) as server:
        server.execute(statement)
