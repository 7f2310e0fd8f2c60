from django.db import migrations, models

FIGURES = [
    ("fox", "Renard"),
    ("owl", "Hibou"),
    ("cat", "Chat"),
    ("rabbit", "Lapin"),
    ("elephant", "Éléphant"),
    ("rooster", "Coq"),
    ("whale", "Baleine"),
    ("squirrel", "Écureuil"),
    ("turtle", "Tortue"),
    ("penguin", "Manchot"),
    ("dragon", "Dragon"),
    ("octopus", "Pieuvre"),
]
COLOURS = ("red", "blue", "green", "yellow", "purple", "orange", "pink", "black")


def give_figures(apps, schema_editor):
    """A table's players differ in colour, and so will differ in figure."""
    seats = apps.get_model("games", "Seat").objects.using(schema_editor.connection.alias)
    for colour, (figure, _label) in zip(COLOURS, FIGURES, strict=False):
        seats.filter(colour=colour).update(figure=figure)


class Migration(migrations.Migration):
    dependencies = [("games", "0004_heartbeat")]

    operations = [
        migrations.AddField("game", "reactions", models.JSONField(default=dict)),
        migrations.AddField("game", "reactions_off", models.BooleanField(default=False)),
        migrations.AddField("seat", "figure", models.CharField(blank=True, choices=FIGURES, max_length=10)),
        migrations.RunPython(give_figures, migrations.RunPython.noop),
    ]
