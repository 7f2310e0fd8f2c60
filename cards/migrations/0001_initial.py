import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import cards.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Board",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=80, verbose_name="nom")),
                ("layout", models.JSONField(verbose_name="plan")),
                ("is_default", models.BooleanField(default=False, verbose_name="plateau par défaut")),
            ],
            options={
                "verbose_name": "plateau",
                "verbose_name_plural": "plateaux",
                "ordering": ["-is_default", "name"],
            },
        ),
        migrations.CreateModel(
            name="Card",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("title", models.CharField(blank=True, max_length=120, verbose_name="titre")),
                ("text", models.TextField(blank=True, max_length=600, verbose_name="texte")),
                ("description", models.TextField(blank=True, max_length=600, verbose_name="description")),
                ("credit", models.CharField(blank=True, max_length=400, verbose_name="crédit")),
                ("family", models.CharField(blank=True, max_length=60, verbose_name="famille")),
                (
                    "level",
                    models.PositiveSmallIntegerField(
                        choices=[(1, "Facile"), (2, "Moyen"), (3, "Corsé")], default=1, verbose_name="niveau"
                    ),
                ),
                ("constraints", models.JSONField(blank=True, default=dict, verbose_name="contraintes")),
                ("effect", models.JSONField(blank=True, default=dict, verbose_name="effet")),
                ("uid", models.CharField(default=cards.models.new_card_id, max_length=64, verbose_name="identifiant")),
                ("is_active", models.BooleanField(default=True, verbose_name="en jeu")),
                ("times_drawn", models.PositiveIntegerField(default=0, editable=False, verbose_name="tirages")),
                ("search_text", cards.models.SearchText(default="", editable=False)),
            ],
            options={
                "verbose_name": "carte",
                "verbose_name_plural": "cartes",
            },
        ),
        migrations.CreateModel(
            name="Edition",
            fields=[
                ("digest", models.CharField(max_length=32, primary_key=True, serialize=False)),
                ("content", models.JSONField()),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Picture",
            fields=[
                ("digest", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("extension", models.CharField(max_length=4)),
                ("in_a_game", models.BooleanField(default=False)),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="StarterItem",
            fields=[
                ("key", models.CharField(max_length=120, primary_key=True, serialize=False)),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="DefiCard",
            fields=[],
            options={
                "verbose_name": "carte DÉFI",
                "verbose_name_plural": "cartes DÉFI",
                "proxy": True,
                "default_permissions": (),
                "indexes": [],
                "constraints": [],
            },
            bases=("cards.card",),
        ),
        migrations.CreateModel(
            name="ImageCard",
            fields=[],
            options={
                "verbose_name": "carte IMAGE",
                "verbose_name_plural": "cartes IMAGE",
                "proxy": True,
                "default_permissions": (),
                "indexes": [],
                "constraints": [],
            },
            bases=("cards.card",),
        ),
        migrations.CreateModel(
            name="SurpriseCard",
            fields=[],
            options={
                "verbose_name": "carte SURPRISE",
                "verbose_name_plural": "cartes SURPRISE",
                "proxy": True,
                "default_permissions": (),
                "indexes": [],
                "constraints": [],
            },
            bases=("cards.card",),
        ),
        migrations.CreateModel(
            name="CardVersion",
            fields=[
                ("digest", models.CharField(max_length=32, primary_key=True, serialize=False)),
                ("content", models.JSONField()),
                (
                    "card",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="versions",
                        to="cards.card",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Deck",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "kind",
                    models.CharField(
                        choices=[("image", "IMAGE"), ("defi", "DÉFI"), ("surprise", "SURPRISE")],
                        max_length=10,
                        verbose_name="sorte",
                    ),
                ),
                ("name", models.CharField(max_length=80, verbose_name="nom")),
                ("is_default", models.BooleanField(default=False, verbose_name="paquet par défaut")),
                ("listed", models.BooleanField(default=True, verbose_name="proposé à toutes les tables")),
                ("is_starter", models.BooleanField(default=False, editable=False)),
            ],
            options={
                "verbose_name": "paquet",
                "verbose_name_plural": "paquets",
                "ordering": ["kind", "-is_default", "name"],
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("is_default", True)), fields=("kind",), name="one_default_deck"
                    )
                ],
            },
        ),
        migrations.AddField(
            model_name="card",
            name="deck",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="cards",
                to="cards.deck",
                verbose_name="paquet",
            ),
        ),
        migrations.AddField(
            model_name="card",
            name="picture",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="%(class)ss",
                to="cards.picture",
            ),
        ),
        migrations.CreateModel(
            name="Proposal",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("title", models.CharField(blank=True, max_length=120, verbose_name="titre")),
                ("text", models.TextField(blank=True, max_length=600, verbose_name="texte")),
                ("description", models.TextField(blank=True, max_length=600, verbose_name="description")),
                ("credit", models.CharField(blank=True, max_length=400, verbose_name="crédit")),
                ("family", models.CharField(blank=True, max_length=60, verbose_name="famille")),
                (
                    "level",
                    models.PositiveSmallIntegerField(
                        choices=[(1, "Facile"), (2, "Moyen"), (3, "Corsé")], default=1, verbose_name="niveau"
                    ),
                ),
                ("constraints", models.JSONField(blank=True, default=dict, verbose_name="contraintes")),
                ("effect", models.JSONField(blank=True, default=dict, verbose_name="effet")),
                (
                    "kind",
                    models.CharField(
                        choices=[("image", "IMAGE"), ("defi", "DÉFI"), ("surprise", "SURPRISE")],
                        max_length=10,
                        verbose_name="sorte",
                    ),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "status",
                    models.CharField(
                        choices=[("pending", "En attente"), ("accepted", "Acceptée"), ("declined", "Non retenue")],
                        default="pending",
                        max_length=10,
                    ),
                ),
                ("reply", models.CharField(blank=True, max_length=300)),
                (
                    "author",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="card_proposals",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "picture",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="%(class)ss",
                        to="cards.picture",
                    ),
                ),
            ],
            options={
                "verbose_name": "carte proposée",
                "verbose_name_plural": "cartes proposées",
                "ordering": ["-pk"],
                "default_permissions": ("change",),
            },
        ),
        migrations.AddConstraint(
            model_name="card",
            constraint=models.UniqueConstraint(fields=("deck", "uid"), name="card_id_is_unique_in_its_deck"),
        ),
    ]
