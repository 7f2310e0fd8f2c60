"""`games.livre_dor.hooks`. Each list starts with what the site itself provides."""

from typing import Any

from django.http import HttpRequest

from config.compatibility.fronts import Front, provided, registrar, signal_for
from games.accounts.models import User
from games.livre_dor.models import Shelf
from games.livre_dor.ports import Role, Season, clubs
from games.models import Game

_role_sources = [provided(clubs, "roles_of")]
_shelf_finders = [provided(clubs, "shelf_fed_by")]
_season_sources = [provided(clubs, "seasons_of")]
_home_finders = [provided(clubs, "home_of")]
_data_sources = [provided(clubs, "personal_data_of")]

gives_roles = registrar(lambda: _role_sources, "source")
finds_shelf = registrar(lambda: _shelf_finders, "finder")
gives_seasons = registrar(lambda: _season_sources, "source")
finds_home = registrar(lambda: _home_finders, "finder")
adds_personal_data = registrar(lambda: _data_sources, "source")
account_deleting = signal_for(clubs, "account_deleting", "user")


class Clubs(Front):
    def roles_of(self, request: HttpRequest) -> dict[int, Role]:
        return {shelf: role for source in _role_sources for shelf, role in source(request).items()}

    def shelf_fed_by(self, game: Game) -> int | None:
        return next(filter(None, (find(game) for find in _shelf_finders)), None)

    def seasons_of(self, shelf: Shelf) -> list[Season]:
        return [season for source in _season_sources for season in source(shelf)]

    def home_of(self, shelf: Shelf) -> str | None:
        return next(filter(None, (find(shelf) for find in _home_finders)), None)

    def personal_data_of(self, user: User) -> dict[str, Any]:
        return {name: data for source in _data_sources for name, data in source(user).items()}

    def account_deleting(self, user: User) -> None:
        account_deleting.send(User, user=user)


_front = Clubs(clubs)
roles_of, shelf_fed_by, seasons_of = _front.roles_of, _front.shelf_fed_by, _front.seasons_of
home_of, personal_data_of = _front.home_of, _front.personal_data_of
