from importlib import import_module

from django.apps import AppConfig


class ClubsConfig(AppConfig):
    name = "games.clubs"
    verbose_name = "Clubs"

    def ready(self) -> None:
        import_module("games.clubs.hooks")
        import_module("games.clubs.content_hooks")
