from typing import Any

from django.db import migrations


def take_back_first_game(apps: Any, schema_editor: Any) -> None:
    """A private category that was given the mark took it from the site's."""
    categories = apps.get_model("buildings", "Category").objects
    taken = categories.filter(listed=False, first_game=True).update(first_game=False)
    starter = categories.filter(listed=True, name="Premières pierres").first()
    if taken and starter and not categories.filter(first_game=True).exists():
        categories.filter(pk=starter.pk).update(first_game=True)


class Migration(migrations.Migration):
    dependencies = [("buildings", "0001_initial")]
    operations = [
        migrations.AlterModelOptions(
            name="pick",
            options={
                "ordering": ["position"],
                "verbose_name": "carte d’une catégorie",
                "verbose_name_plural": "cartes d’une catégorie",
            },
        ),
        migrations.RunPython(take_back_first_game, migrations.RunPython.noop),
    ]
