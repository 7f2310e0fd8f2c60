from django.apps import AppConfig
from django.db.models.signals import post_delete


class ReterraConfig(AppConfig):
    name = "games.reterra"
    verbose_name = "Reterra"

    def ready(self) -> None:
        from games.reterra import services
        from games.reterra.models import SavedChoice
        from games.tables import ports

        ports.name_keepers.provide(services.SheetNames())
        post_delete.connect(services.delete_category_too, sender=SavedChoice)
