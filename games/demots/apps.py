from django.apps import AppConfig


class DemotsConfig(AppConfig):
    name = "games.demots"
    verbose_name = "Dé-mots"
    slots = {
        "demots.table": ("table", "viewer"),
        "demots.last_page": ("table", "viewer"),
        "demots.text": ("text", "viewer"),
    }
