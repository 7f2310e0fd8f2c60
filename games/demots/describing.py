"""A seat's view as the API gives it."""

from typing import Any

from games.demots import rules
from games.demots.content import face_of, sentence_of, town_of
from games.demots.rules.state import Phase
from games.demots.rules.visibility import RoundView, View
from games.models import Seat
from games.tables.kinds.presentation import Description
from games.tables.rules import Move
from games.tables.table import Table
from games.writing import selectors
from games.writing.content import described, version_read


def describe(table: Table, seat: Seat) -> Description:
    seen = rules.view(table.state, seat.number)
    view = {
        "language": version_read(table),
        "turn": seen.turn,
        "actor": seen.actor,
        "waiting": seen.waiting,
        "die": seen.die,
        "last_round": seen.last_round,
        "pawns": [
            {"seat": number, **_square(table, pawn.square), "shield": pawn.shield, "skips": pawn.skips}
            for number, pawn in enumerate(seen.pawns)
        ],
        "choices": [{"seat": choice.seat, **_square(table, choice.square)} for choice in seen.choices],
        "surprise": None if seen.surprise is None else _card(table, "surprise", seen.surprise),
        "round": seen.round and _round(table, seen, seen.round),
    }
    return Description(seen.phase.value, _moves(seen, seat), view)


def _moves(seen: View, seat: Seat) -> list[Move]:
    moves = [move for move in rules.legal_moves(seen) if move["type"] != "paper" or seat.paper]
    return [move | {"text": ""} if move["type"] == "write" else move for move in moves]


def _square(table: Table, square: str) -> dict[str, Any]:
    town = town_of(table)
    kind, distance = town.square[square].kind, town.distance_to_bar[square]
    return {"square": square, "kind": kind, "street": town.street_name(square), "distance": distance}


def _card(table: Table, deck: str, card: int) -> dict[str, Any]:
    face = face_of(table, deck, card)
    if deck != "surprise":
        return described(face)
    return {"text": face.text, "effect": face.effect, "sentence": sentence_of(table, card)}


def _round(table: Table, seen: View, ongoing: RoundView) -> dict[str, Any]:
    keys = [ongoing.own_key] if seen.phase == Phase.WRITE else [text.key for text in ongoing.texts if not text.hidden]
    bodies = selectors.bodies(keys)
    return {
        "number": ongoing.number,
        "kind": ongoing.kind,
        "street": town_of(table).street_name(ongoing.square),
        "card": None if ongoing.card is None else _card(table, ongoing.kind, ongoing.card),
        "your_text": bodies.get(ongoing.own_key),
        "texts": [
            {"id": text.key, "author": text.author, "yours": text.mine, "paper": text.paper, "text": bodies[text.key]}
            for text in ongoing.texts
            if not text.hidden
        ],
    }
