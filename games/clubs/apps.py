from django.apps import AppConfig
from django.conf import settings
from django.db.models.signals import post_delete, pre_delete

from cards.toolkit import chores


class ClubsConfig(AppConfig):
    name = "games.clubs"
    verbose_name = "Clubs"
    slots = dict.fromkeys(("clubs.badge", "clubs.badge_links"), ("player",))

    def ready(self) -> None:
        from cards.decks import ports as decks
        from games.clubs import author_slots, badge_slots, fixture_slots, providers, slots  # noqa: F401 (fills slots)
        from games.clubs.services import (
            accounts,
            authorship,
            badges,
            content,
            importing,
            offering,
            proofreading,
            veillees,
        )
        from games.clubs.services.events import matchdays
        from games.livre_dor import ports as livre_dor
        from games.tables import ports as tables
        from scoring.sheets import ports as sheets

        decks.clubs.provide(providers.ForDecks())
        sheets.clubs.provide(providers.ForSheets())
        tables.clubs.provide(providers.ForTables())
        tables.roster.provide(badge_slots.ForTables())
        livre_dor.clubs.provide(providers.ForLivreDor())
        tables.name_keepers.provide(proofreading)
        pre_delete.connect(authorship.outlive_game, "games.Game")
        pre_delete.connect(content.delete_private_content, "clubs.Club")
        post_delete.connect(content.delete_shelf, "clubs.Club")
        post_delete.connect(badges.delete_guest, "clubs.Badge")
        post_delete.connect(importing.discard_file, "clubs.Upload")
        pre_delete.connect(accounts.forget_account, settings.AUTH_USER_MODEL)
        chores.every(3600, importing.delete_old_uploads)
        chores.every(30, veillees.open_due_veillees)
        chores.every(30, matchdays.run_fixtures)
        chores.every(600, offering.enter_offered_texts)
