import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("clubs", "0004_badges_and_veillees"), ("scoring", "0003_boxes")]

    operations = [
        migrations.CreateModel(
            name="ClubBox",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "box",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="club_link", to="scoring.box"
                    ),
                ),
                (
                    "club",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="box_link", to="clubs.club"
                    ),
                ),
            ],
            options={"verbose_name": "boîte de club", "verbose_name_plural": "boîtes de club"},
        ),
    ]
