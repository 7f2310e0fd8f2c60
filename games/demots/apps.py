from django.apps import AppConfig


class DemotsConfig(AppConfig):
    name = "games.demots"
    verbose_name = "Dé-mots"
