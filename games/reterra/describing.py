"""A seat's view, for the API."""

from typing import Any

from cards.buildings import wording
from cards.buildings.codec import card_to_json
from games.reterra.rules import powers
from games.reterra.rules.community import Built, Community, Deed, Laid
from games.reterra.rules.state import Phase, View, scores
from scoring import notation
from scoring.rules.score import Score


def describe(view: View) -> dict[str, Any]:
    scored = zip(view.communities, scores(view.communities), view.hand_sizes, strict=True)
    return {
        "round": view.round,
        "first": view.first,
        "active": view.active,
        "row": [_tile(view, tile) for tile in view.row],
        "hand": [_tile(view, tile) for tile in view.hand],
        "pile": view.pile_size,
        "cards": [
            card_to_json(card) | {"text": wording.sentences(card), "left": view.supply(number)}
            for number, card in enumerate(view.box.cards)
        ],
        "communities": [_community(*each) for each in scored],
        "power": _power(view) if view.phase is Phase.POWER else None,
        "last_turns": [_turn(view, turn) for turn in range(max(0, view.turn - view.players), view.turn)],
    }


def _tile(view: View, number: int) -> dict[str, Any]:
    return {"tile": number, "plots": str(view.box.tiles[number])}


def _community(community: Community, score: Score, secret_tiles: int) -> dict[str, Any]:
    return {
        "grid": notation.to_text(community.grid),
        "corner": [2 * community.bounds.top, 2 * community.bounds.left],
        "score": score.lines | {"total": score.total},
        "secret_tiles": secret_tiles,
    }


def _power(view: View) -> dict[str, Any]:
    task = view.tasks[0]
    card = view.box.cards[powers.card_of(view.mine, task)]
    return {"building": card.key, "piece": powers.power_of(view.mine, task).piece.value, "left": task.pieces}


def _turn(view: View, turn: int) -> dict[str, Any]:
    return {
        "turn": turn,
        "seat": view.player_of(turn),
        "replaced": view.past[turn].replaced,
        "stood_in": view.past[turn].stood_in,
        "deeds": [{"seat": seat, **_deed(view, deed)} for seat, deed in view.deeds_of(turn)],
    }


def _deed(view: View, deed: Deed) -> dict[str, Any]:
    if isinstance(deed, Laid):
        return {"type": "tile", **_tile(view, deed.tile), "place": list(deed.place), "turns": deed.turns}
    if isinstance(deed, Built):
        return {"type": "build", "building": view.box.cards[deed.card].key, "cells": list(map(list, deed.spots))}
    return {"type": deed.piece.value, "cell": list(deed.spot)}
