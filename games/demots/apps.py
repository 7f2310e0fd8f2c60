from django.apps import AppConfig


class DemotsConfig(AppConfig):
    name = "games.demots"
    verbose_name = "Dé-mots"

    def ready(self) -> None:
        from games.demots.kind import Demots
        from games.tables import kinds

        kinds.register(Demots())
