from django.apps import AppConfig


class WorkshopConfig(AppConfig):
    name = "cards.workshop"
    verbose_name = "Atelier"
