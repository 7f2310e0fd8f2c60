from django.apps import AppConfig


class ReterraConfig(AppConfig):
    name = "games.reterra"
    verbose_name = "Reterra"
