"""What the book needs from the higher app whose groups own its shelves."""

import datetime
from dataclasses import dataclass
from enum import IntEnum
from typing import Any, Protocol

from django.http import HttpRequest

from cards.toolkit.ports import Port
from games.accounts.models import User
from games.livre_dor.models import Shelf
from games.models import Game


class Role(IntEnum):
    READER = 1
    KEEPER = 2  # also moderates the shelf and shares its recueils


@dataclass(frozen=True)
class Season:
    name: str
    first_day: datetime.date
    last_day: datetime.date


class Clubs(Protocol):
    def roles_of(self, request: HttpRequest) -> dict[int, Role]:
        """A visitor's role on each shelf, by the shelf's id."""

    def shelf_fed_by(self, game: Game) -> int | None: ...

    def seasons_of(self, shelf: Shelf) -> list[Season]: ...

    def home_of(self, shelf: Shelf) -> str | None:
        """The address of the club that owns a shelf."""

    def personal_data_of(self, user: User) -> dict[str, Any]:
        """Keys that join a member's download, with values fit for JSON (dates too)."""

    def account_deleting(self, user: User) -> None:
        """Before a member deletes their own account, so that a Refusal may stop them.

        Erase on `pre_delete`, which an administrator's deletion also sends.
        """


clubs: Port[Clubs] = Port(Clubs)
