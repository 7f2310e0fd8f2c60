from django.apps import AppConfig


class NoticesConfig(AppConfig):
    name = "games.notices"
    verbose_name = "Avis"
