"""A player's column as JSON. Sheets are kept for years, so old formats must stay readable."""

from typing import Any

from cards.buildings.card import Card
from cards.buildings.codec import card_from_json, card_to_json
from scoring import notation
from scoring.rules.grid import Grid
from scoring.rules.pad import FIELD_OF_LINE, Built, Pad
from scoring.rules.table import Community

FORMAT = 1
# A pad that counts buildings by their cards.
PAD_WITH_CARDS = 2


def community_to_json(community: Community) -> dict[str, Any] | None:
    if community is None:
        return None
    if isinstance(community, Pad):
        return _pad_to_json(community)
    # A card is kept whole, and not by name: the admin may edit or delete it.
    values = {
        str(number): card_to_json(value) if isinstance(value, Card) else value
        for number, value in community.buildings.items()
    }
    return {"format": FORMAT, "cells": notation.to_text(Grid(community.cells)), "buildings": values}


def _pad_to_json(pad: Pad) -> dict[str, Any]:
    lines = {name: getattr(pad, name) for name in FIELD_OF_LINE.values()} | {"buildings": list(pad.buildings)}
    if not pad.built and not pad.measures:
        return {"format": FORMAT, "pad": lines}
    built = [{"card": card_to_json(card), "found": list(found)} for card, found in pad.built]
    return {"format": PAD_WITH_CARDS, "pad": lines, "built": built, "measures": dict(pad.measures)}


def community_from_json(data: dict[str, Any] | None) -> Community:
    if data is None:
        return None
    if data["format"] not in (FORMAT, PAD_WITH_CARDS):
        raise ValueError(f"Unknown sheet format: {data['format']}")
    if "pad" in data:
        built = tuple(Built(card_from_json(each["card"]), tuple(each["found"])) for each in data.get("built", ()))
        lines = data["pad"] | {"buildings": tuple(data["pad"]["buildings"])}
        return Pad(**lines, built=built, measures=data.get("measures", {}))
    values = {
        int(number): card_from_json(value) if isinstance(value, dict) else value
        for number, value in data["buildings"].items()
    }
    return Grid(notation.read(data["cells"]).grid.cells, values)
