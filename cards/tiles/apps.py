from django.apps import AppConfig


class TilesConfig(AppConfig):
    name = "cards.tiles"
    verbose_name = "Reterra"
