from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0005_figures_and_reactions"),
    ]

    operations = [
        migrations.AddField(
            model_name="seat",
            name="by_name",
            field=models.BooleanField(db_default=False, default=False),
        ),
    ]
