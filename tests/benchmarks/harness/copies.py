"""Fills a site with copies of one game. In SQL: ten thousand games are a million rows."""

from django.core.management.color import no_style
from django.db import connection, transaction

from games.demots.models import Round, Text
from games.models import Game, LogEntry, Seat

STRIDE = 1000


@transaction.atomic
def copy_game(code, copies):
    """For a site that holds this game alone. Copy n has the original's ids plus n × STRIDE."""
    assert list(Game.objects.values_list("code", flat=True)) == [code]
    shifted = {"id", "game_id", "seat_id", "round_id"}
    made_unique = {"code": "'X' || n", "key": 'substr("key", 1, 8) || n'}
    numbers = "WITH RECURSIVE numbers(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < %s)"
    with connection.cursor() as cursor:
        for model in (Game, Seat, LogEntry, Round, Text):
            table, columns = model._meta.db_table, [field.column for field in model._meta.concrete_fields]
            values = [f"{c} + n * {STRIDE}" if c in shifted else made_unique.get(c, f'"{c}"') for c in columns]
            listed = ", ".join(f'"{column}"' for column in columns)
            copied = f"{numbers} SELECT {', '.join(values)} FROM numbers, {table} ORDER BY 1"
            cursor.execute(f"INSERT INTO {table} ({listed}) {copied}", [copies])
        for statement in connection.ops.sequence_reset_sql(no_style(), [Game, Seat, LogEntry, Round, Text]):
            cursor.execute(statement)
