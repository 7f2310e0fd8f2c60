from typing import Any

from django.db import migrations, models

CLUB, EVERYONE = 2, 3


def keep_consents(apps: Any, schema_editor: Any) -> None:
    """What a club's book holds stays in it. Only a text meant for everyone has been asked its author's age."""
    given = apps.get_model("livre_dor", "Entry").objects.filter(consent="given")
    given.filter(audience__gte=CLUB).exclude(shelf=None).update(shelved_freely=True)
    given.filter(audience=EVERYONE, by_child=True).update(declared_child=True)


class Migration(migrations.Migration):
    dependencies = [("livre_dor", "0003_languages")]

    operations = [
        migrations.AddField("entry", "declared_child", models.BooleanField(db_default=False, default=False)),
        migrations.AddField("entry", "shelved_freely", models.BooleanField(db_default=False, default=False)),
        migrations.AddField(
            "entry",
            "yearly",
            models.CharField(
                blank=True,
                choices=[("adult", "Adult"), ("child", "Child"), ("agreed", "Agreed"), ("refused", "Refused")],
                db_default="",
                default="",
                max_length=8,
            ),
        ),
        migrations.RunPython(keep_consents, migrations.RunPython.noop),
    ]
