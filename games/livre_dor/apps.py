from django.apps import AppConfig
from django.db.models.signals import post_migrate

MODERATORS = "Modérateurs du livre d’or"


class LivreDorConfig(AppConfig):
    name = "games.livre_dor"
    verbose_name = "Livre d’or"
    slots = {"livre_dor.shelf": ("shelf",)}

    def ready(self) -> None:
        from cards.decks.ports import livre_dor
        from games.livre_dor import receivers, slots  # noqa: F401 (fills slots)
        from games.livre_dor.search import index
        from games.tables.ports import name_keepers

        post_migrate.connect(index.install, sender=self)
        receivers.connect()
        livre_dor.provide(receivers)
        name_keepers.provide(receivers)

    def load_starter_content(self) -> None:
        from django.contrib.auth.models import Group, Permission

        from cards.starter.loading import claim_new

        if claim_new("group", ["livre_dor"]):
            rights = Permission.objects.filter(content_type__app_label=self.label, codename="change_entry")
            Group.objects.get_or_create(name=MODERATORS)[0].permissions.add(*rights)
