"""Rules, powers and cards to and from JSON. Games and sheets store these, so old formats must stay readable."""

from collections.abc import Callable, Mapping
from dataclasses import asdict
from enum import StrEnum
from typing import Any

from cards.buildings.card import Card, Colour, Side
from cards.buildings.land import Terrain
from cards.buildings.powers import Piece, Place, Power, Recipient
from cards.buildings.rules import RULE_KINDS, Rule, Target
from cards.buildings.shapes import Shape

FORMAT = 1

_ENUMS: dict[str, Callable[[str], StrEnum]] = {
    "target": Target,
    "terrain": Terrain,
    "piece": Piece,
    "place": Place,
    "recipient": Recipient,
}


def _plain(parameters: Rule | Power) -> dict[str, Any]:
    return {name: value.value if isinstance(value, StrEnum) else value for name, value in asdict(parameters).items()}


def _typed(data: Mapping[str, Any]) -> dict[str, Any]:
    return {
        name: _ENUMS[name](value) if name in _ENUMS and value is not None else value
        for name, value in data.items()
        if name != "kind"
    }


def rule_to_json(rule: Rule) -> dict[str, Any]:
    return {"kind": rule.kind, **_plain(rule)}


def rule_from_json(data: Mapping[str, Any]) -> Rule:
    return RULE_KINDS[data["kind"]](**_typed(data))


def power_to_json(power: Power | None) -> dict[str, Any] | None:
    return _plain(power) if power else None


def power_from_json(data: Mapping[str, Any] | None) -> Power | None:
    return Power(**_typed(data)) if data else None


def side_to_json(side: Side) -> dict[str, Any]:
    return {"format": FORMAT, "rule": rule_to_json(side.rule), "power": power_to_json(side.power)}


def side_from_json(data: Mapping[str, Any]) -> Side:
    if data["format"] != FORMAT:
        raise ValueError(f"Unknown card format: {data['format']}")
    return Side(rule_from_json(data["rule"]), power_from_json(data["power"]))


def card_to_json(card: Card) -> dict[str, Any]:
    return {
        **side_to_json(Side(card.rule, card.power)),
        "key": card.key,
        "name": card.name,
        "colour": card.colour.value,
        "shape": str(card.shape),
        "supply": list(card.supply),
        "unofficial": card.unofficial,
        # Left out when false: a game's cards are named by their hash.
        **({"any_shape": True} if card.any_shape else {}),
    }


def card_from_json(data: Mapping[str, Any]) -> Card:
    side = side_from_json(data)
    return Card(
        key=data["key"],
        name=data["name"],
        colour=Colour(data["colour"]),
        shape=Shape.from_text(data["shape"]),
        supply=tuple(data["supply"]),
        rule=side.rule,
        power=side.power,
        unofficial=data["unofficial"],
        any_shape=data.get("any_shape", False),
    )
