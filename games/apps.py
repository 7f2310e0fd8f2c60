from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _

from cards.toolkit import chores


class GamesConfig(AppConfig):
    name = "games"
    verbose_name = _("Parties")

    def ready(self) -> None:
        from games.services.settling import settle_due_games

        chores.every(0.5, settle_due_games)
