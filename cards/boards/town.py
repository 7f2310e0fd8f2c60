"""A Dé-mots board: a one-way graph of squares, grouped in streets. Pure."""

from collections import deque
from dataclasses import asdict, dataclass
from enum import StrEnum
from functools import cached_property
from typing import Any

FORMAT = 1


class SquareKind(StrEnum):
    START = "start"
    PLAIN = "plain"
    ROUNDABOUT = "roundabout"
    IMAGE = "image"
    DEFI = "defi"
    SURPRISE = "surprise"
    BAR = "bar"


@dataclass(frozen=True)
class Street:
    """The key is what cards refer to, and survives a renaming. The position is that of the name's middle."""

    key: str
    name: str
    x: int
    y: int
    impasse: bool = False


@dataclass(frozen=True)
class Square:
    id: str
    kind: SquareKind
    x: int
    y: int
    next: tuple[str, ...] = ()
    street: str = ""


@dataclass(frozen=True)
class Town:
    width: int
    height: int
    streets: tuple[Street, ...]
    squares: tuple[Square, ...]

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "Town":
        squares = tuple(
            Square(**square | {"kind": SquareKind(square["kind"]), "next": tuple(square.get("next", ()))})
            for square in data["squares"]
        )
        return cls(data["width"], data["height"], tuple(Street(**street) for street in data["streets"]), squares)

    def as_json(self) -> dict[str, Any]:
        squares = [asdict(square) | {"kind": square.kind.value, "next": list(square.next)} for square in self.squares]
        streets = [asdict(street) for street in self.streets]
        return {"format": FORMAT, "width": self.width, "height": self.height, "streets": streets, "squares": squares}

    @cached_property
    def square(self) -> dict[str, Square]:
        return {square.id: square for square in self.squares}

    @cached_property
    def street(self) -> dict[str, Street]:
        return {street.key: street for street in self.streets}

    @cached_property
    def start(self) -> str:
        return next(square.id for square in self.squares if square.kind == SquareKind.START)

    @cached_property
    def bar(self) -> str:
        return next(square.id for square in self.squares if square.kind == SquareKind.BAR)

    @cached_property
    def previous(self) -> dict[str, tuple[str, ...]]:
        before: dict[str, tuple[str, ...]] = dict.fromkeys(self.square, ())
        for square in self.squares:
            for following in square.next:
                before[following] += (square.id,)
        return before

    @cached_property
    def impasse_squares(self) -> frozenset[str]:
        impasses = {street.key for street in self.streets if street.impasse}
        return frozenset(square.id for square in self.squares if square.street in impasses)

    @cached_property
    def dead_end(self) -> str | None:
        return next((s.id for s in self.squares if s.id in self.impasse_squares and not s.next), None)

    @cached_property
    def distance_to_bar(self) -> dict[str, int]:
        """The fewest steps from each square that leads there. From an impasse, along the way out."""
        distances, pending = {self.bar: 0}, deque([self.bar])
        while pending:
            here = pending.popleft()
            walking_out = [inner for inner in self.square[here].next if inner in self.impasse_squares]
            driving_in = [outer for outer in self.previous[here] if here not in self.impasse_squares]
            for origin in (*driving_in, *walking_out):
                if origin not in distances:
                    distances[origin] = distances[here] + 1
                    pending.append(origin)
        return distances

    def street_name(self, square: str) -> str:
        street = self.street.get(self.square[square].street)
        return street.name if street else ""

    def entrance(self, street: str) -> str | None:
        """A street's first square, if the board has that street."""
        own = [square.id for square in self.squares if square.street == street]
        return next((first for first in own if not set(self.previous[first]) & set(own)), None)
