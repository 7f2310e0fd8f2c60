"""What the book needs from the higher app whose groups own its shelves."""

import datetime
from collections.abc import Collection
from dataclasses import dataclass
from enum import IntEnum
from typing import Any, Protocol

from django.http import HttpRequest

from cards.toolkit.ports import Port
from games.accounts.models import User
from games.livre_dor.models import Entry, Shelf
from games.models import Game
from games.writing.models import Text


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

    def consents_of(self, shelf: Shelf) -> str | None:
        """The address where a shelf's keepers follow the parents' yearly answers."""

    def yearly_of_entry(self, entry: Entry) -> str:
        """A `Yearly`, or nothing when the club knows nothing of its author."""

    def yearly_of_texts(self, game: Game) -> dict[int, str]:
        """The same for a club's game, by text id. In a club of children, an unknown author is a child."""

    def corrections_of(self, texts: Collection[Text]) -> dict[int, str]:
        """The wording that organisers have given to some of these texts, by text id."""

    def personal_data_of(self, user: User) -> dict[str, Any]:
        """Keys that join a member's download, with values fit for JSON (dates too)."""

    def account_deleting(self, user: User) -> None:
        """Before a member deletes their own account, so that a Refusal may stop them.

        Erase on `pre_delete`, which an administrator's deletion also sends.
        """


clubs: Port[Clubs] = Port(Clubs)
