"""`games.signals`."""

from typing import Any

from django.apps import apps
from django.dispatch import Signal
from django.http import HttpRequest

from config.compatibility.fronts import Front, provided, registrar, signal_for
from games.tables import ports

game_finished = signal_for(ports.clubs, "game_finished", "game")
rematch_created = signal_for(ports.clubs, "rematch_created", "game", "rematch", "seats", "by")
seat_erased = Signal()
_content_sources = [provided(ports.clubs, "private_content")]
offers_private_content = registrar(lambda: _content_sources, "source")


def private_content(request: HttpRequest | None, what: str) -> list[int]:
    return [pk for source in _content_sources for pk in source(request, what)] if request else []


class Clubs(Front):
    private_content = staticmethod(private_content)

    def game_finished(self, game: Any) -> None:
        game_finished.send(apps.get_model("games.Game"), game=game)

    def rematch_created(self, game: Any, rematch: Any, seats: Any, by: Any) -> None:
        rematch_created.send(apps.get_model("games.Game"), game=game, rematch=rematch, seats=seats, by=by)


class NameKeeper:
    def erase_name(self, seat: Any) -> None:
        seat_erased.send(apps.get_model("games.Seat"), seat=seat)


Clubs(ports.clubs)
ports.name_keepers.provide(NameKeeper())
