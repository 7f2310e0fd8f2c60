from django.db import migrations, models


def remember_agreements(apps, schema_editor):
    entries = apps.get_model("livre_dor", "Entry").objects.using(schema_editor.connection.alias)
    entries.filter(parent_agreed_at__isnull=False).update(parent_answer="agreed", by_child=True)


class Migration(migrations.Migration):
    dependencies = [("livre_dor", "0001_initial")]

    operations = [
        migrations.AddField(
            model_name="entry",
            name="parent_answer",
            field=models.CharField(blank=True, choices=[("agreed", "Agreed"), ("refused", "Refused")], max_length=8),
        ),
        migrations.RunPython(remember_agreements, migrations.RunPython.noop),
    ]
