from django.apps import AppConfig


class WritingConfig(AppConfig):
    name = "games.writing"
    slots = {
        "writing.offer": ("table", "for_other"),
        "demots.table": ("table", "viewer"),
        "demots.last_page": ("table", "viewer"),
        "writing.desk": ("table",),
        "demots.text": ("text", "viewer"),
    }

    def ready(self) -> None:
        from games.tables.ports import name_keepers
        from games.writing import photos

        name_keepers.provide(photos)
        photos.connect()
