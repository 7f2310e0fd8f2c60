from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class BuildingsConfig(AppConfig):
    name = "cards.buildings"
    verbose_name = _("Reterra : bâtiments")

    def load_starter_content(self) -> None:
        from cards.buildings.services import load_starter_buildings

        load_starter_buildings()
