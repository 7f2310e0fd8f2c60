from typing import Any

from django.core.management.base import BaseCommand

from config.demo import filling


class Command(BaseCommand):
    help = "Fill an empty site with a sample club, its seasons, score sheets and a livre d'or."

    def handle(self, *args: Any, **options: Any) -> None:
        self.stdout.write(filling.fill_empty_site().tour())
