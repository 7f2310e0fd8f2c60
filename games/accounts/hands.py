"""In whose hands a browser is. It may wear a badge: the key of a second guest, which leaves nothing when put away."""

import hashlib
import secrets
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse

BADGE = "badge"
DEVICE, OWN, SHARED = "device", "own", "shared"
# Changes with the person, so that a page left open for the last one knows to go. Scripts read it.
HAND, NOBODY = "hand", "nobody"
COOKIE_AGE = 400 * 24 * 3600


def badge_hash(key: str) -> str:
    """Unlike a browser's, so that a badge's key is worth nothing in the guest cookie."""
    return hashlib.blake2s(key.encode(errors="replace")).hexdigest()


def worn_hash(request: HttpRequest) -> str:
    key = request.COOKIES.get(BADGE)
    return badge_hash(key) if key else ""


def device_of(request: HttpRequest) -> str:
    """OWN or SHARED, as its user has said; empty until then."""
    said = request.COOKIES.get(DEVICE, "")
    return said if said in {OWN, SHARED} else ""


def wear(response: HttpResponse, key: str, *, device: str) -> None:
    """Only one's own device keeps a badge once the browser is closed."""
    set_cookie(response, BADGE, key, max_age=COOKIE_AGE if device == OWN else None)
    if device:
        set_cookie(response, DEVICE, device, max_age=COOKIE_AGE)
    else:
        response.delete_cookie(DEVICE, samesite="Lax")
    change_hands(response)


def put_away(response: HttpResponse) -> None:
    response.delete_cookie(BADGE, samesite="Lax")
    change_hands(response, NOBODY)


def change_hands(response: HttpResponse, hand: str = "") -> None:
    set_cookie(response, HAND, hand or secrets.token_hex(4), max_age=COOKIE_AGE, httponly=False)


def set_cookie(response: HttpResponse, name: str, value: str, **options: Any) -> None:
    defaults: dict[str, Any] = {"httponly": True, "samesite": "Lax", "secure": settings.SESSION_COOKIE_SECURE}
    response.set_cookie(name, value, **defaults | options)
