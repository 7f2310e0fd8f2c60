"""A player's column as JSON. Sheets are kept for years, so old formats must stay readable."""

from dataclasses import asdict
from typing import Any

from cards.buildings.card import Card
from cards.buildings.codec import card_from_json, card_to_json
from scoring import notation
from scoring.rules.grid import Grid
from scoring.rules.pad import Pad
from scoring.rules.table import Community

FORMAT = 1


def community_to_json(community: Community) -> dict[str, Any] | None:
    if community is None:
        return None
    if isinstance(community, Pad):
        return {"format": FORMAT, "pad": asdict(community) | {"buildings": list(community.buildings)}}
    # A card is kept whole, and not by name: the admin may edit or delete it.
    values = {
        str(number): card_to_json(value) if isinstance(value, Card) else value
        for number, value in community.buildings.items()
    }
    return {"format": FORMAT, "cells": notation.to_text(Grid(community.cells)), "buildings": values}


def community_from_json(data: dict[str, Any] | None) -> Community:
    if data is None:
        return None
    if data["format"] != FORMAT:
        raise ValueError(f"Unknown sheet format: {data['format']}")
    if "pad" in data:
        return Pad(**data["pad"] | {"buildings": tuple(data["pad"]["buildings"])})
    values = {
        int(number): card_from_json(value) if isinstance(value, dict) else value
        for number, value in data["buildings"].items()
    }
    return Grid(notation.read(data["cells"]).grid.cells, values)
