from django.apps import AppConfig


class DemotsConfig(AppConfig):
    name = "games.demots"
    verbose_name = "Dé-mots"

    def ready(self) -> None:
        from games import kinds
        from games.demots.kind import Demots

        kinds.register(Demots())
