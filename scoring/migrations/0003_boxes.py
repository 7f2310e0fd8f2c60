import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import scoring.models


class Migration(migrations.Migration):
    dependencies = [
        ("scoring", "0002_links_version"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Box",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("code", models.CharField(default=scoring.models.new_code, editable=False, max_length=16, unique=True)),
                ("is_personal", models.BooleanField(default=True)),
                ("cards", models.JSONField(default=list)),
                ("lineups", models.JSONField(default=list)),
                ("terrains", models.JSONField(null=True)),
                ("used_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "owner",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={"verbose_name": "boîte"},
        ),
        migrations.AddField(
            model_name="sheet",
            name="box",
            field=models.ForeignKey(
                editable=False,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="scoring.box",
            ),
        ),
        migrations.AddField(model_name="sheet", name="cards", field=models.JSONField(editable=False, null=True)),
        migrations.AddField(model_name="sheet", name="terrains", field=models.JSONField(editable=False, null=True)),
    ]
