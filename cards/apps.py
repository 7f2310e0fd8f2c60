from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class CardsConfig(AppConfig):
    name = "cards"
    verbose_name = _("Cartes de Dé-mots")

    def load_starter_content(self) -> None:
        from cards.starter.decks import load_board_and_decks

        load_board_and_decks()
