from django.apps import AppConfig
from django.db.models.signals import m2m_changed
from django.utils.module_loading import autodiscover_modules
from django.utils.translation import gettext_lazy as _

from cards.toolkit import chores


class GamesConfig(AppConfig):
    name = "games"
    verbose_name = _("Parties")
    slots = {
        "games.mine": (),
        "games.other_ways_in": (),
        "games.table": ("table", "viewer"),
        "games.my_seat": ("table", "viewer"),
        "games.leaving": ("table", "viewer"),
    }

    def ready(self) -> None:
        from games.models import Seat
        from games.tables.services.settling import settle_due_games
        from games.tables.topics import announce_new_seat

        autodiscover_modules("game")
        for link in (Seat.holders.through, Seat.borrowers.through):
            m2m_changed.connect(announce_new_seat, sender=link)
        chores.every(0.5, settle_due_games)
