"""`python -m tests.games.recorded CODE NAME` keeps a finished game of the site in TABLEE_DATA as NAME.json, here."""

import argparse
import os
import sys
from pathlib import Path

import django

parser = argparse.ArgumentParser(prog="python -m tests.games.recorded", description=__doc__)
parser.add_argument("code")
parser.add_argument("name")
asked = parser.parse_args()
os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
django.setup()

from cards.toolkit.refusals import Refusal  # noqa: E402
from games.models import Status  # noqa: E402
from games.tables.table import Table  # noqa: E402
from tests.games.recorded import records  # noqa: E402

try:
    table = Table.read(asked.code)
except Refusal as refusal:
    sys.exit(str(refusal))
if table.game.status != Status.FINISHED:
    sys.exit(f"{asked.code} is not finished: its record would give its dice away.")
if (path := Path(__file__).with_name(f"{asked.name}.json")).exists():
    sys.exit(f"{path} exists. A record is never made again.")
path.write_text(records.as_text(records.record(table)), "utf-8")
print(path)
