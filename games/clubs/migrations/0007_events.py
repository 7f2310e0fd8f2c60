"""Events, whose rounds are the nights stored so far; the write key; the club's picture."""

from itertools import groupby
from typing import Any

import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models
from django.db.models import Q


def gather_nights(apps: Any, schema_editor: Any) -> None:
    """A club's draws of one day become the rounds of one night, for members only."""
    events, entrants, nights, tables, plays = (
        apps.get_model("clubs", name).objects for name in ("Event", "Entrant", "Night", "NightTable", "Play")
    )
    seats = tables.model.players.through.objects
    for (club, day), same_day in groupby(nights.order_by("club", "day", "pk"), lambda n: (n.club_id, n.day)):
        rounds = list(same_day)
        event = events.create(club_id=club, day=day, table_size=max(2, rounds[0].table_size))
        last_round: dict[int, int] = {}
        for number, drawn in enumerate(rounds, 1):
            nights.filter(pk=drawn.pk).update(event=event, number=number, drawn_at=None)
            seated = seats.filter(nighttable__night=drawn).order_by("pk").values_list("player", flat=True)
            last_round |= dict.fromkeys(seated, number)
        entrants.bulk_create(
            entrants.model(
                event=event, player_id=player, number=n, presence="present" if last == len(rounds) else "left"
            )
            for n, (player, last) in enumerate(last_round.items(), 1)
        )
    for table in tables.filter(Q(play=None) | ~Q(play__removed="")).exclude(game=None, sheet=None):
        source = Q(sheet=table.sheet_id) if table.sheet_id else Q(game=table.game_id)
        if play := plays.filter(source).order_by("pk").first():
            tables.filter(pk=table.pk).update(play=play)
    if schema_editor.connection.vendor == "postgresql":
        # It alters no table that has checks waiting.
        schema_editor.execute("SET CONSTRAINTS ALL IMMEDIATE")


class Migration(migrations.Migration):
    dependencies = [
        ("clubs", "0006_authors_and_parents"),
    ]

    operations = [
        migrations.CreateModel(
            name="Objection",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("rows", models.JSONField()),
            ],
            options={
                "verbose_name": "désaccord",
                "verbose_name_plural": "désaccords",
                "ordering": ["pk"],
            },
        ),
        migrations.AddField(
            model_name="club",
            name="write_key_version",
            field=models.PositiveIntegerField(default=0, editable=False),
        ),
        migrations.AddField(
            model_name="night",
            name="byes",
            field=models.ManyToManyField(related_name="byes", to="clubs.player"),
        ),
        migrations.AddField(
            model_name="night",
            name="drawn_at",
            field=models.DateTimeField(default=django.utils.timezone.now, null=True),
        ),
        migrations.AddField(
            model_name="night",
            name="ends_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="night",
            name="is_final",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="night",
            name="number",
            field=models.PositiveSmallIntegerField(default=1),
        ),
        migrations.AddField(
            model_name="nighttable",
            name="forfeits",
            field=models.ManyToManyField(related_name="forfeited_tables", to="clubs.player"),
        ),
        migrations.AddField(
            model_name="nighttable",
            name="reporter",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="clubs.player"
            ),
        ),
        migrations.AddField(
            model_name="play",
            name="counts",
            field=models.BooleanField(db_default=True, default=True),
        ),
        migrations.CreateModel(
            name="ClubPicture",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("content", models.BinaryField()),
                ("digest", models.CharField(max_length=16)),
                (
                    "club",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="picture", to="clubs.club"
                    ),
                ),
            ],
            options={
                "verbose_name": "image du club",
                "verbose_name_plural": "images des clubs",
            },
        ),
        migrations.CreateModel(
            name="Event",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("night", "Soirée du club"),
                            ("tournament", "Tournoi"),
                            ("fixtures", "Championnat en ligne"),
                        ],
                        default="night",
                        max_length=10,
                    ),
                ),
                ("name", models.CharField(blank=True, max_length=80, verbose_name="nom")),
                ("description", models.TextField(blank=True, max_length=600, verbose_name="quelques mots")),
                ("day", models.DateField(default=django.utils.timezone.localdate, verbose_name="date")),
                ("time", models.TimeField(blank=True, null=True, verbose_name="heure")),
                ("place", models.CharField(blank=True, max_length=120, verbose_name="lieu")),
                ("table_size", models.PositiveSmallIntegerField(default=4)),
                (
                    "system",
                    models.CharField(
                        choices=[
                            ("swiss", "Système suisse : on affronte ceux qui ont autant de points"),
                            ("all", "Tous contre tous, à deux par table"),
                        ],
                        default="swiss",
                        max_length=5,
                    ),
                ),
                ("round_count", models.PositiveSmallIntegerField(default=0)),
                ("has_final", models.BooleanField(default=False)),
                (
                    "way",
                    models.CharField(
                        choices=[
                            ("real", "À une vraie table, en notant le résultat"),
                            ("sheet", "À une vraie table, avec la feuille de score de Reterra"),
                            ("online", "En ligne"),
                        ],
                        default="real",
                        max_length=6,
                    ),
                ),
                ("counts", models.BooleanField(default=True)),
                ("is_published", models.BooleanField(default=False)),
                ("is_ended", models.BooleanField(default=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "club",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="events", to="clubs.club"
                    ),
                ),
                (
                    "title",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="events",
                        to="clubs.title",
                    ),
                ),
            ],
            options={
                "verbose_name": "événement",
                "verbose_name_plural": "événements",
                "ordering": ["day", "pk"],
            },
        ),
        migrations.CreateModel(
            name="Entrant",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "presence",
                    models.CharField(
                        choices=[("signed", "Signed Up"), ("present", "Present"), ("left", "Left")],
                        default="signed",
                        max_length=7,
                    ),
                ),
                ("number", models.PositiveIntegerField(default=0)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="entrants", to="clubs.player"
                    ),
                ),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="entrants", to="clubs.event"
                    ),
                ),
            ],
            options={
                "verbose_name": "inscription",
                "verbose_name_plural": "inscriptions",
                "ordering": ["number", "pk"],
            },
        ),
        migrations.AddField(
            model_name="night",
            name="event",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.CASCADE, related_name="rounds", to="clubs.event"
            ),
        ),
        migrations.AddConstraint(
            model_name="night",
            constraint=models.UniqueConstraint(fields=("event", "number"), name="event_rounds_are_numbered"),
        ),
        migrations.AddField(
            model_name="objection",
            name="by",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="objections", to="clubs.player"
            ),
        ),
        migrations.AddField(
            model_name="objection",
            name="table",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="objections", to="clubs.nighttable"
            ),
        ),
        migrations.AddConstraint(
            model_name="entrant",
            constraint=models.UniqueConstraint(fields=("event", "player"), name="one_entry_for_each_player"),
        ),
        migrations.RunPython(gather_nights, migrations.RunPython.noop),
        migrations.AlterField(
            model_name="night",
            name="event",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="rounds", to="clubs.event"
            ),
        ),
    ]
