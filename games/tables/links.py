"""Signed links: to a seat, and to a table's shared screen."""

from django.urls import reverse

from cards.toolkit.secret_links import Secret
from games.models import Game, Seat

SEAT, SCREEN = Secret("seat"), Secret("screen")


def seat_path(seat: Seat) -> str:
    """Opens this seat on any device, until the host reissues it."""
    key = SEAT.token(f"{seat.pk}.{seat.link_version}.{seat.game.code}")
    return reverse("games:restore_seat", args=[key])


def seat_from_key(key: str) -> Seat | None:
    if not (value := SEAT.read(key)):
        return None
    pk, version, code = value.split(".")
    return Seat.objects.select_related("game").filter(pk=int(pk), link_version=int(version), game__code=code).first()


def screen_key(game: Game) -> str:
    return SCREEN.key(f"{game.pk}.{game.code}", 16, base64=True)


def screen_path(game: Game) -> str:
    return reverse("games:screen", args=[game.code, screen_key(game)])
