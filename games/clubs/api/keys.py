"""Who is calling: a member, or a program with the club's read key or write key."""

from typing import Any

from django.contrib.auth.models import AnonymousUser
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _
from rest_framework.authentication import SessionAuthentication
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request

from cards.toolkit.api import ErrorsSerializer
from cards.toolkit.authentication import BearerAuthentication
from cards.toolkit.refusals import Forbidden, Refusal, Unknown
from games.clubs.access import Level, Visit
from games.clubs.models import Club
from games.clubs.models.clubs import WRITE_KEY

PRIVATE = {"Cache-Control": "private, no-cache"}
REFUSALS = dict.fromkeys((400, 401, 403, 404, 409), ErrorsSerializer)


class ClubKey(BearerAuthentication):
    """`request.auth` is the key as it was sent. To read, a member needs none: their session says who they are."""

    scheme_name = "clubKey"

    def authenticate(self, request: Request) -> tuple[Any, Any]:
        session = SessionAuthentication().authenticate(request) if request.method in SAFE_METHODS else None
        return session[0] if session else AnonymousUser(), super().authenticate(request)[1]

    def check(self, request: Request, token: str) -> str:
        return token


def has_a_key(request: Request, club: Club) -> bool:
    return _sends(request, club.api_key) or _sends(request, club.write_key)


def visit_of(request: Request, slug: str) -> Visit:
    club = Club.objects.filter(slug=slug).first()
    if club and ((visit := Visit(request, club)).level >= Level.READER or has_a_key(request, club)):
        return visit
    raise _unknown()


def club_to_write(request: Request, slug: str) -> Club:
    """Without a key of this site, a private club and one that does not exist answer alike."""
    club = Club.objects.filter(slug=slug).first()
    if club and _sends(request, club.write_key):
        return club
    if club and _sends(request, club.api_key):
        raise Forbidden(_("Cette clé ne permet que de lire. Il faut la clé d’écriture du club."))
    if not club and WRITE_KEY.read(str(request.auth)):
        raise _unknown()
    raise Refusal(_("Il faut la clé d’écriture du club, dans l’en-tête Authorization."), code="bad_token", status=401)


def _sends(request: Request, key: str) -> bool:
    return bool(key) and constant_time_compare(str(request.auth), key)


def _unknown() -> Unknown:
    return Unknown(_("Ce club n’existe pas, ou il est privé et il faut sa clé."))
