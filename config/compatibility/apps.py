from django.apps import AppConfig


class CompatibilityConfig(AppConfig):
    name = "config.compatibility"

    def ready(self) -> None:
        from config.compatibility import kinds

        kinds.answer_released_names()
