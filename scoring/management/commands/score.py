import json
import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand
from django.utils.translation import gettext as _

from cards.buildings.wording import signed
from cards.toolkit.refusals import Refusal
from scoring import notation
from scoring.notation import fault_wording, files
from scoring.presentation import wording
from scoring.presentation.report import report_on
from scoring.rules.faults import GridError


class Command(BaseCommand):
    help = "Score one Reterra grid, and explain each point."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="the grid in the notation, as text, CSV or XLSX; - is standard input")
        parser.add_argument("--json", action="store_true", help="print what the API answers")

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            report = report_on(files.text_of(_read(options["file"])))
        except GridError as error:
            raise fault_wording.refusal(error.faults) from error
        self.stdout.write(json.dumps(report) if options["json"] else _as_text(report))


def _read(name: str) -> bytes:
    enough = notation.MAX_BYTES + 1
    if name == "-":
        return sys.stdin.buffer.read(enough)
    try:
        with Path(name).open("rb") as file:
            return file.read(enough)
    except OSError as error:
        raise Refusal(_("Impossible de lire « %(name)s » : %(why)s") % {"name": name, "why": error.strerror}) from error


def _as_text(report: dict[str, Any]) -> str:
    rows = []
    for line, name in wording.line_names().items():
        rows.append(f"{name:<20}{signed(report[line]):>4}")
        for item in report["explanation"] + report["near_misses"]:
            if item["line"] == line:
                cells = " ".join(f"{row},{column}" for row, column in item["cells"])
                rows.append(f"  {signed(item['points']):>3}  {item['message']} [{cells}]")
    rows.append(f"{_('Total'):<20}{signed(report['total']):>4}")
    return "\n".join(rows + [notice["message"] for notice in report["notices"]])
