"""What tables need from higher apps. Each event is told inside the transaction that causes it."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Literal, Protocol

from django.http import HttpRequest

from cards.toolkit.ports import Port

if TYPE_CHECKING:
    from games.models import Game, Seat

Content = Literal["decks", "categories"]


class Clubs(Protocol):
    def private_content(self, request: HttpRequest, what: Content) -> list[int]:
        """The ids of the unlisted decks or categories that a visitor may play with."""

    def game_finished(self, game: Game) -> None:
        """Its seats have their ranks."""

    def rematch_created(self, game: Game, rematch: Game, seats: Mapping[int, Seat], by: Seat | None) -> None:
        """`seats` gives each new seat by the old seat's id; `by` is the old seat that asked."""


class Roster(Protocol):
    def welcome(self, request: HttpRequest, game: Game) -> bool:
        """Give a badge's wearer, or a member, the seat kept for them. True if the table has changed."""

    def text_handed_in(self, request: HttpRequest, seat: Seat, round_number: int | None, recorded_by: str) -> None:
        """The form that brought it may offer it to the club's book. With no number, it is the seat's latest."""


class NameKeeper(Protocol):
    def erase_name(self, seat: Seat) -> None:
        """The seat's name must go from wherever it was copied."""


class Notices(Protocol):
    def follow_the_clocks(self, seconds: float) -> None:
        """Every deadline has moved by so much: negative when the system's clock went back."""


clubs: Port[Clubs] = Port(Clubs)
roster: Port[Roster] = Port(Roster)
name_keepers: Port[NameKeeper] = Port(NameKeeper, many=True)
notices: Port[Notices] = Port(Notices)


def private_content(request: HttpRequest | None, what: Content) -> list[int]:
    return clubs().private_content(request, what) if request else []
