from django.apps import AppConfig


class BuildingsConfig(AppConfig):
    name = "cards.buildings"
    verbose_name = "Reterra"
