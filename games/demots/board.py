"""What the page draws over the town: pawns, their latest moves, and the squares on offer."""

from collections import defaultdict
from dataclasses import dataclass
from math import cos, sin, tau

from django.utils.safestring import SafeString, mark_safe

from cards.boards.drawing import square_icon
from cards.boards.town import Square, Town
from cards.boards.wording import SQUARE_NAMES, place_name
from games.demots.rules.visibility import View, move_for
from games.models import Seat
from games.tables.journal import Journal
from games.tables.rules import Move
from games.tables.table import Table

MOVES_REPLAYED = 12


@dataclass(frozen=True)
class PawnMark:
    seat: Seat
    x: int
    y: int
    place: str
    distance: int
    is_actor: bool
    trail: list[tuple[int, str, list[tuple[int, int]]]]  # each recent move: its revision, cause and points


@dataclass(frozen=True)
class Offer:
    number: int
    move: Move
    square: Square
    place: str
    distance: int
    other: Seat | None

    @property
    def kind_name(self) -> str:
        return str(SQUARE_NAMES[self.square.kind])

    @property
    def icon(self) -> SafeString:
        return mark_safe(square_icon(self.square.kind))


def pawn_marks(table: Table, town: Town, seen: View, journal: Journal) -> list[PawnMark]:
    sharing: dict[str, list[int]] = defaultdict(list)
    for number, pawn in enumerate(seen.pawns):
        if not pawn.gone:
            sharing[pawn.square].append(number)
    moves = [happening for happening in journal.happenings if happening.event["type"] == "moved"][:MOVES_REPLAYED]
    marks = []
    for name, numbers in sharing.items():
        square, spread = town.square[name], 0 if len(numbers) == 1 else 6 + 2 * len(numbers)
        for place, number in enumerate(numbers):
            angle = tau * place / len(numbers)
            trail = [
                (
                    move.number,
                    move.event["cause"],
                    [(town.square[step].x, town.square[step].y) for step in move.event["path"]],
                )
                for move in reversed(moves)
                if move.event["seat"] == number
            ]
            x, y = round(square.x - spread * cos(angle)), round(square.y - spread * 0.7 * sin(angle))
            is_actor = table.is_playing and number == seen.actor
            distance = town.distance_to_bar[name]
            marks.append(PawnMark(table.numbered[number], x, y, place_name(town, name), distance, is_actor, trail))
    return sorted(marks, key=lambda mark: (mark.y, mark.x))


def offers(table: Table, town: Town, seen: View) -> list[Offer]:
    choices = sorted(seen.choices, key=lambda choice: (choice.seat, town.distance_to_bar[choice.square]))
    return [
        Offer(
            number=number,
            move=move_for(choice, seen.actor),
            square=town.square[choice.square],
            place=place_name(town, choice.square),
            distance=town.distance_to_bar[choice.square],
            other=None if choice.seat == seen.actor else table.numbered[choice.seat],
        )
        for number, choice in enumerate(choices, start=1)
    ]
