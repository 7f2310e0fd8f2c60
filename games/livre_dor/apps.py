from django.apps import AppConfig


class LivreDorConfig(AppConfig):
    name = "games.livre_dor"
    verbose_name = "Livre d’or"
