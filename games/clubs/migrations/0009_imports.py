import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("clubs", "0008_offered_texts"),
    ]

    operations = [
        migrations.CreateModel(
            name="Import",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(blank=True, max_length=120)),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                ("kind", models.CharField(blank=True, max_length=32)),
                ("choices", models.JSONField(default=dict)),
                ("created", models.PositiveIntegerField(default=0)),
                ("updated", models.PositiveIntegerField(default=0)),
                ("withdrawn", models.PositiveIntegerField(default=0)),
                ("undo", models.JSONField(default=dict)),
            ],
            options={
                "verbose_name": "import de résultats",
                "verbose_name_plural": "imports de résultats",
                "ordering": ["-pk"],
            },
        ),
        migrations.AlterField(
            model_name="change",
            name="action",
            field=models.CharField(
                choices=[
                    ("corrected", "Résultat corrigé"),
                    ("deleted", "Résultat supprimé"),
                    ("restored", "Résultat rétabli"),
                    ("imported", "Fichier importé"),
                    ("unimported", "Import annulé"),
                    ("merged", "Noms fusionnés"),
                    ("unmerged", "Fusion annulée"),
                    ("closed", "Saison close"),
                    ("reopened", "Saison rouverte"),
                    ("rules", "Règles de la saison modifiées"),
                ],
                max_length=10,
            ),
        ),
        migrations.AlterField(
            model_name="play",
            name="source",
            field=models.CharField(
                choices=[
                    ("form", "Résultat noté à la main"),
                    ("online", "Partie en ligne"),
                    ("sheet", "Feuille de score"),
                    ("table", "Importée d’un tableau"),
                    ("bgstats", "Importée de BG Stats"),
                    ("bgg", "Importée de BoardGameGeek"),
                ],
                max_length=8,
            ),
        ),
        migrations.AddField(
            model_name="import",
            name="club",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="imports", to="clubs.club"
            ),
        ),
    ]
