import json
import re
from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand
from django.utils.translation import gettext as _

from cards.decks.pictures.photos import MOST_PHOTO_BYTES
from scoring.management.input import read_input
from scoring.presentation.photos import report_on


class Command(BaseCommand):
    help = "Propose the terrains of a Reterra community from a photo."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        # A corner may be a little out of the photo, and argparse would take -3,12,… for an option.
        parser._negative_number_matcher = re.compile(r"-\d")
        parser.add_argument("file", help="a JPEG, PNG, WebP or HEIC photo; - is standard input")
        parser.add_argument(
            "--corners",
            default="",
            metavar="X,Y,X,Y,X,Y,X,Y",
            help="in pixels of the upright photo, clockwise from the top left; found if not given",
        )
        parser.add_argument(
            "--example",
            action="append",
            default=[],
            metavar="ROW,COLUMN=LETTER",
            help="a cell whose terrain you know, counted from 1; give one for each terrain",
        )
        parser.add_argument("--json", action="store_true", help="print what the API answers")

    def handle(self, *args: Any, **options: Any) -> None:
        report = report_on(read_input(options["file"], MOST_PHOTO_BYTES), options["corners"], options["example"])
        for warning in report["warnings"]:
            self.stderr.write(warning["message"])
        self.stdout.write(json.dumps(report) if options["json"] else _as_text(report))


def _as_text(report: dict[str, Any]) -> str:
    """In the notation, so that `tablee score` reads it."""
    corners = ",".join(str(value) for corner in report["corners"] for value in corner)
    lines = ["# " + _("Proposition, à vérifier"), report["grid"], f"# --corners={corners}"]
    if unsure := " ".join(f"{row},{column}" for row, column in report["unsure"]):
        lines.append("# " + _("Cases douteuses : %(cells)s") % {"cells": unsure})
    return "\n".join(lines)
