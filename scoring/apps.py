from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _

from cards.toolkit import chores


class ScoringConfig(AppConfig):
    name = "scoring"
    verbose_name = _("Reterra : scores")

    def ready(self) -> None:
        from scoring.services import delete_blank_sheets

        chores.every(6 * 3600, delete_blank_sheets)
