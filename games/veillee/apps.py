from django.apps import AppConfig


class VeilleeConfig(AppConfig):
    name = "games.veillee"
    verbose_name = "La veillée"

    def ready(self) -> None:
        from cards.toolkit import chores
        from games.tables.ports import name_keepers
        from games.veillee.services import erasing

        name_keepers.provide(erasing)
        chores.every(3600, erasing.erase_unused_subjects)
