"""The full-text index over `Entry.words`: FTS5 on SQLite, GIN on PostgreSQL.

The database keeps it up to date by itself, so bulk loads, restores and flushes cannot leave it behind.
"""

from typing import Any

from django.db import connection, connections
from django.db.models import Q
from django.db.models.expressions import RawSQL

from games.livre_dor.search.words import Query

# Built from the words as they stand: PostgreSQL's parser would depend on the cluster's locale.
VECTOR = "array_to_tsvector(string_to_array(words, ' '))"
ADD = "INSERT INTO livre_dor_search (rowid, words) VALUES (new.id, new.words);"
REMOVE = "INSERT INTO livre_dor_search (livre_dor_search, rowid, words) VALUES ('delete', old.id, old.words);"
TRIGGERS = {
    "livre_dor_search_insert": f"AFTER INSERT ON livre_dor_entry BEGIN {ADD} END",
    "livre_dor_search_delete": f"AFTER DELETE ON livre_dor_entry BEGIN {REMOVE} END",
    "livre_dor_search_update": f"AFTER UPDATE OF id, words ON livre_dor_entry BEGIN {REMOVE} {ADD} END",
}


def install(*, using: str, **signal: Any) -> None:
    """Runs after every migration, because SQLite loses a table's triggers whenever Django alters that table."""
    database = connections[using]
    if "livre_dor_entry" not in database.introspection.table_names():
        return
    with database.cursor() as cursor:
        if database.vendor == "postgresql":
            cursor.execute(f"CREATE INDEX IF NOT EXISTS livre_dor_search ON livre_dor_entry USING gin ({VECTOR})")
            return
        cursor.execute("SELECT name FROM sqlite_master WHERE type = 'trigger'")
        if TRIGGERS.keys() <= {name for (name,) in cursor.fetchall()}:
            return
        cursor.execute(
            "CREATE VIRTUAL TABLE IF NOT EXISTS livre_dor_search USING fts5"
            "(words, content='livre_dor_entry', content_rowid='id', tokenize='ascii', detail='none')"
        )
        cursor.execute("INSERT INTO livre_dor_search (livre_dor_search) VALUES ('rebuild')")
        for name, action in TRIGGERS.items():
            cursor.execute(f"CREATE TRIGGER IF NOT EXISTS {name} {action}")


def matching(query: Query) -> Q:
    """The entries that hold every term."""
    if not query.terms:
        return Q(pk__in=[])
    if connection.vendor == "postgresql":
        statement = f"SELECT id FROM livre_dor_entry WHERE {VECTOR} @@ %s::tsquery"
        wanted = " & ".join(f"'{term.word}'{':*' * term.is_prefix}" for term in query.terms)
    else:
        statement = "SELECT rowid FROM livre_dor_search WHERE livre_dor_search MATCH %s"
        wanted = " AND ".join(f'"{term.word}"{"*" * term.is_prefix}' for term in query.terms)
    return Q(pk__in=RawSQL(statement, [wanted]))
