"""Signed links: to a seat, and to a table's shared screen."""

from django.core.signing import BadSignature, Signer
from django.urls import reverse

from games.models import Game, Seat


def seat_path(seat: Seat) -> str:
    """Opens this seat on any device, until the host reissues it."""
    key = Signer(salt="seat", sep=".").sign(f"{seat.pk}.{seat.link_version}.{seat.game.code}")
    return reverse("games:restore_seat", args=[key])


def seat_from_key(key: str) -> Seat | None:
    try:
        pk, version, code = Signer(salt="seat", sep=".").unsign(key).split(".")
    except BadSignature:
        return None
    return Seat.objects.select_related("game").filter(pk=int(pk), link_version=int(version), game__code=code).first()


def screen_key(game: Game) -> str:
    return Signer(salt="screen").signature(f"{game.pk}.{game.code}")[:16]


def screen_path(game: Game) -> str:
    return reverse("games:screen", args=[game.code, screen_key(game)])
