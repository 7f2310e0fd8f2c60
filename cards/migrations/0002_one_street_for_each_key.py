"""Streets that were opened on different boards under one key each get a key of their own."""

import re
import secrets
from collections import defaultdict
from typing import Any

from django.db import migrations

NUMBERED = re.compile(r"rue-[0-9]+")


def separate_streets(apps: Any, schema_editor: Any) -> None:
    """Namesakes are one street, as on a board and its copy. Frozen editions and card versions are left alone.

    The key stays with the street that a card's form showed for it, unless the card's text names another.
    """
    keys: dict[str, dict[str, str]] = defaultdict(dict)
    boards = apps.get_model("cards", "Board").objects
    for board in boards.order_by("-is_default", "name", "pk"):
        renamed = {}
        for street in board.layout["streets"]:
            if NUMBERED.fullmatch(old := street["key"]):
                fresh = f"rue-{secrets.token_hex(5)}" if keys[old] else old
                street["key"] = renamed[old] = keys[old].setdefault(street["name"].casefold(), fresh)
        for square in board.layout["squares"]:
            if square.get("street") in renamed:
                square["street"] = renamed[square["street"]]
        boards.filter(pk=board.pk).update(layout=board.layout)
    for model in ("Card", "Proposal"):
        cards = apps.get_model("cards", model).objects
        for card in cards.filter(effect__street__startswith="rue-"):
            named = [key for name, key in keys[card.effect["street"]].items() if name in card.text.casefold()]
            if len(named) == 1:
                cards.filter(pk=card.pk).update(effect=card.effect | {"street": named[0]})


class Migration(migrations.Migration):
    dependencies = [("cards", "0001_initial")]
    operations = [migrations.RunPython(separate_streets, migrations.RunPython.noop)]
