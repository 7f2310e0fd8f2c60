import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("clubs", "0007_events"),
        ("demots", "0005_photo_and_told"),
    ]

    operations = [
        migrations.CreateModel(
            name="Offer",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("recorded_by", models.CharField(blank=True, max_length=60)),
                (
                    "text",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="demots.text"
                    ),
                ),
            ],
            options={
                "verbose_name": "texte offert",
                "verbose_name_plural": "textes offerts",
            },
        ),
    ]
