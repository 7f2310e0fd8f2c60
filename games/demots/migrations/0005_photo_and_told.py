from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("demots", "0004_languages"),
    ]

    operations = [
        migrations.AddField(
            model_name="text",
            name="photo",
            field=models.CharField(blank=True, db_default="", default="", max_length=40),
        ),
        migrations.AddField(
            model_name="text",
            name="told",
            field=models.BooleanField(db_default=False, default=False),
        ),
    ]
