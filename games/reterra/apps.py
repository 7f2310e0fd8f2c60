from django.apps import AppConfig
from django.db.models.signals import post_delete


class ReterraConfig(AppConfig):
    name = "games.reterra"
    verbose_name = "Reterra"

    def ready(self) -> None:
        from games.reterra import services
        from games.reterra.models import SavedChoice
        from games.tables import signals

        signals.seat_erased.connect(services.erase_name_on_sheet)
        post_delete.connect(services.delete_category_too, sender=SavedChoice)
