from django.apps import AppConfig
from django.db.models.signals import post_migrate


class LivreDorConfig(AppConfig):
    name = "games.livre_dor"
    verbose_name = "Livre d’or"

    def ready(self) -> None:
        from games.livre_dor.search import index

        post_migrate.connect(index.install, sender=self)
