"""Where a higher app gives a group its own book, and joins in the export or the deletion of an account."""

import datetime
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from enum import IntEnum
from typing import Any

from django.dispatch import Signal
from django.http import HttpRequest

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


RoleSource = Callable[[HttpRequest], Mapping[int, Role]]
ShelfFinder = Callable[[Game], int | None]
SeasonSource = Callable[[Shelf], Iterable[Season]]
HomeFinder = Callable[[Shelf], str | None]
DataSource = Callable[[User], Mapping[str, Any]]

_role_sources: list[RoleSource] = []
_shelf_finders: list[ShelfFinder] = []
_season_sources: list[SeasonSource] = []
_home_finders: list[HomeFinder] = []
_data_sources: list[DataSource] = []

# Sent with `user` before a member deletes their own account, so that a Refusal may stop them. Erase on `pre_delete`,
# which an administrator's deletion also sends.
account_deleting = Signal()


def gives_roles(source: RoleSource) -> RoleSource:
    """Register a function that gives a visitor's role on each shelf, by the shelf's id."""
    _role_sources.append(source)
    return source


def finds_shelf(finder: ShelfFinder) -> ShelfFinder:
    """Register a function that gives the id of the shelf that a game feeds."""
    _shelf_finders.append(finder)
    return finder


def gives_seasons(source: SeasonSource) -> SeasonSource:
    _season_sources.append(source)
    return source


def finds_home(finder: HomeFinder) -> HomeFinder:
    """Register a function that gives the address of the group that owns a shelf."""
    _home_finders.append(finder)
    return finder


def adds_personal_data(source: DataSource) -> DataSource:
    """Register a function whose keys, with values fit for JSON (dates too), join a member's download."""
    _data_sources.append(source)
    return source


def roles_of(request: HttpRequest) -> dict[int, Role]:
    return {shelf: role for source in _role_sources for shelf, role in source(request).items()}


def shelf_fed_by(game: Game) -> int | None:
    return next(filter(None, (find(game) for find in _shelf_finders)), None)


def seasons_of(shelf: Shelf) -> list[Season]:
    return [season for source in _season_sources for season in source(shelf)]


def home_of(shelf: Shelf) -> str | None:
    return next(filter(None, (find(shelf) for find in _home_finders)), None)


def personal_data_of(user: User) -> dict[str, Any]:
    return {name: data for source in _data_sources for name, data in source(user).items()}
