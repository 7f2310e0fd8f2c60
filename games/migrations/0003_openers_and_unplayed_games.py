from django.db import migrations
from django.db.models import Min


def mark_openers(apps, schema_editor):
    """A table's first seat opened it. A rematch copies its seats in their old order, so there it is the host."""
    Game, Seat = apps.get_model("games", "Game"), apps.get_model("games", "Seat")
    rematches = Game.objects.exclude(rematch=None).values("rematch")
    first_seats = Seat.objects.exclude(game__in=rematches).values("game").annotate(first=Min("pk")).values("first")
    Seat.objects.filter(pk__in=first_seats).update(opened_table=True)
    Seat.objects.filter(game__in=rematches, is_host=True).update(opened_table=True)


def unrank_unplayed_games(apps, schema_editor):
    """A game stopped before a pawn moved or a turn was confirmed has no winner."""
    for game in apps.get_model("games", "Game").objects.filter(abandoned=True).only("pk"):
        told = {event["type"] for events in game.log.values_list("events", flat=True) for event in events}
        if not told & {"moved", "turn"}:
            game.seats.update(rank=None)


class Migration(migrations.Migration):
    dependencies = [("games", "0002_openers_and_borrowers")]

    operations = [
        migrations.RunPython(mark_openers, migrations.RunPython.noop),
        migrations.RunPython(unrank_unplayed_games, migrations.RunPython.noop),
    ]
