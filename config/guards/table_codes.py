"""What the limit on guessing needs to know about tables."""

from django.http import HttpRequest
from django.utils.crypto import constant_time_compare

from cards.toolkit.authentication import bearer_token
from cards.toolkit.declarations import declared
from games.accounts.tokens import hash_token
from games.models import Game
from games.tables import links
from games.tables.access import seats_of
from games.tables.codes import read_code


def asked_for(request: HttpRequest) -> str:
    """The table code in this request's address, if it has one."""
    route, place = request.resolver_match, declared(request).short_code
    if route is None or not place:
        return ""
    return read_code(request.GET.get("code", "") if place == "query" else route.kwargs.get("code", ""))


def exists(code: str) -> bool:
    return Game.objects.filter(code=code).exists()


def is_known_at(request: HttpRequest, code: str) -> bool:
    """Whether the request comes from one of that table's seats, or from its shared screen."""
    game = Game.objects.filter(code=code).first()
    if game is None or request.resolver_match is None:
        return False
    if token := bearer_token(request.headers.get("Authorization", "")):
        return game.seats.filter(token_hash=hash_token(token)).exists()
    if request.path.startswith("/api/"):
        return False
    key = request.resolver_match.kwargs.get("key") or request.GET.get("screen", "")
    return constant_time_compare(key, links.screen_key(game)) or seats_of(request).filter(game=game).exists()
