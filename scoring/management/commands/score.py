import json
from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand
from django.utils.translation import gettext as _

from cards.buildings.wording import signed
from scoring import notation
from scoring.management.input import read_input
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
            report = report_on(files.text_of(read_input(options["file"], notation.MAX_BYTES)))
        except GridError as error:
            raise fault_wording.refusal(error.faults) from error
        self.stdout.write(json.dumps(report) if options["json"] else _as_text(report))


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
