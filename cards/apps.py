from django.apps import AppConfig
from django.db.models.signals import pre_delete
from django.utils.translation import gettext_lazy as _


class CardsConfig(AppConfig):
    name = "cards"
    verbose_name = _("Cartes de Dé-mots")

    def ready(self) -> None:
        from cards.decks import picture_store
        from cards.decks.exchange import staging
        from cards.decks.pages import links  # noqa: F401 (fills slots)
        from cards.history import recording
        from cards.toolkit import chores

        for model in recording.RECORDED:
            pre_delete.connect(recording.note_deletion, sender=model)
        chores.every(3600, recording.release_deleted_pictures)
        chores.every(3600, staging.sweep_old_imports)
        chores.every(3600, picture_store.sweep_unused_pictures)

    def load_starter_content(self) -> None:
        from cards.starter.decks import load_board_and_decks
        from cards.starter.editors import grant_new_permissions

        load_board_and_decks()
        grant_new_permissions()
