"""The tiles and the five cards that a game is played with."""

import hashlib
import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from cards.buildings.card import Card
from cards.buildings.codec import card_from_json, card_to_json
from cards.buildings.land import Terrain
from cards.tiles.tile import Tile
from scoring.rules.grid import Cell

FORMAT = 1

Face = tuple[Cell, ...]
"""A tile's four cells in reading order, once it is turned."""


@dataclass(frozen=True, eq=False)
class Box:
    """Tiles go by their number, and cards by their position. `digest` names this content for good."""

    tiles: Mapping[int, Tile]
    cards: tuple[Card, ...]
    digest: str

    @classmethod
    def of(cls, tiles: Mapping[int, Tile], cards: Iterable[Card]) -> "Box":
        content = cls(tiles, tuple(cards), "")
        return replace(content, digest=hashlib.sha256(json.dumps(content.to_json()).encode()).hexdigest())

    @cached_property
    def faces(self) -> dict[int, tuple[Face, ...]]:
        """Each tile after 0, 1, 2 and 3 quarter turns."""
        return {number: tuple(_face(tile.turned(turns)) for turns in range(4)) for number, tile in self.tiles.items()}

    @cached_property
    def distinct_turns(self) -> dict[int, range]:
        return {number: range(len(set(faces))) for number, faces in self.faces.items()}

    def to_json(self) -> dict[str, Any]:
        return {
            "format": FORMAT,
            "tiles": [[number, str(tile), tile.start] for number, tile in sorted(self.tiles.items())],
            "cards": [card_to_json(card) for card in self.cards],
        }

    @classmethod
    def from_json(cls, data: Mapping[str, Any], digest: str) -> "Box":
        if data["format"] != FORMAT:
            raise ValueError(f"Unknown box format: {data['format']}")
        tiles = {number: Tile.from_text(text, start=start) for number, text, start in data["tiles"]}
        return cls(tiles, tuple(map(card_from_json, data["cards"])), digest)


def _face(tile: Tile) -> Face:
    if tile.source:
        return (Cell(Terrain.WATER, source=True),) * len(tile.plots)
    return tuple(Cell(plot.terrain, gear=plot.gear, relic=plot.relic) for plot in tile.plots)
