from django.apps import AppConfig


class VeilleeConfig(AppConfig):
    name = "games.veillee"
    verbose_name = "La veillée"
