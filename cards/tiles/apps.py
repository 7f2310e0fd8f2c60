from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class TilesConfig(AppConfig):
    name = "cards.tiles"
    verbose_name = _("Reterra : tuiles")

    def load_starter_content(self) -> None:
        from cards.tiles.services import load_starter_tiles

        load_starter_tiles()
