import datetime

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0001_initial"),
        ("clubs", "0003_right_results"),
    ]

    operations = [
        migrations.AddField(
            model_name="clubtable",
            name="counts",
            field=models.BooleanField(db_default=True, default=True),
        ),
        migrations.AddField(
            model_name="clubtable",
            name="weekly",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.CreateModel(
            name="Badge",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("seed", models.CharField(max_length=32)),
                ("code_digest", models.CharField(max_length=64, unique=True)),
                (
                    "guest",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="badge", to="accounts.guest"
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="badges", to="clubs.player"
                    ),
                ),
            ],
            options={
                "verbose_name": "badge",
                "verbose_name_plural": "badges",
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="WeeklyVeillee",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "weekday",
                    models.PositiveSmallIntegerField(
                        choices=[
                            (0, "Monday"),
                            (1, "Tuesday"),
                            (2, "Wednesday"),
                            (3, "Thursday"),
                            (4, "Friday"),
                            (5, "Saturday"),
                            (6, "Sunday"),
                        ],
                        default=0,
                        verbose_name="jour d’ouverture",
                    ),
                ),
                ("time", models.TimeField(default=datetime.time(8, 0), verbose_name="heure")),
                ("writing_days", models.PositiveSmallIntegerField(default=4, verbose_name="jours pour écrire")),
                ("prompts", models.TextField(blank=True, verbose_name="sujets des prochaines semaines")),
                ("vote", models.BooleanField(default=True, verbose_name="voter pour les textes")),
                ("counts", models.BooleanField(default=False, verbose_name="compter au classement")),
                ("next_at", models.DateTimeField(db_index=True)),
                ("problem", models.TextField(blank=True)),
                (
                    "club",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="weekly_veillee", to="clubs.club"
                    ),
                ),
            ],
            options={
                "verbose_name": "veillée de chaque semaine",
                "verbose_name_plural": "veillées de chaque semaine",
            },
        ),
    ]
