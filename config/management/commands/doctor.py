import json
from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand
from django.utils.translation import gettext as _

from cards.toolkit.refusals import Refusal
from config.doctor.checks import run_checks
from config.doctor.findings import Level
from config.doctor.forms import TestMessageForm


class Command(BaseCommand):
    help = "Check the site's address, proxy, mail, backups, disk and clock."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--mail", metavar="ADDRESS", default="", help="also send a test message")
        parser.add_argument("--json", action="store_true", dest="as_json")

    def handle(self, *args: Any, mail: str, as_json: bool, **options: Any) -> None:
        if mail and not TestMessageForm({"recipient": mail}).is_valid():
            raise Refusal(_("« %(address)s » n’est pas une adresse e-mail.") % {"address": mail})
        checks = run_checks(write_to=mail)
        if as_json:
            told = {c.key: {"level": c.level.key, "messages": [one.message for one in c.findings]} for c in checks}
            self.stdout.write(json.dumps(told, ensure_ascii=False, indent=2))
        else:
            for check in checks:
                self.stdout.write(f"{check.title} · {check.level.label}")
                self.stdout.write("".join(f"  {finding.message}\n" for finding in check.findings))
        if faulty := [check.title for check in checks if check.level is Level.FAULT]:
            raise Refusal(_("À corriger : %(checks)s.") % {"checks": ", ".join(faulty)})
