from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from config.demo import filling


class Command(BaseCommand):
    help = "Fill an empty site with a sample club, its seasons, events, veillées, score sheets and a livre d'or."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--class", dest="with_class", action="store_true", help="give the children a club of their own"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        self.stdout.write(filling.fill_empty_site(with_class=options["with_class"]).tour())
