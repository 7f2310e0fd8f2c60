"""A form's CSRF token, for pages that are drawn in parts and many times a minute."""

import secrets

from django.http import HttpRequest
from django.middleware.csrf import CSRF_ALLOWED_CHARS, CSRF_SECRET_LENGTH, get_token
from django.utils.safestring import SafeString

# Stands for the token while a page is drawn, so that a part which is kept holds nobody's.
MARK = secrets.token_hex(16)
PLACES = {letter: place for place, letter in enumerate(CSRF_ALLOWED_CHARS)}


def signed(drawn: str, request: HttpRequest) -> SafeString:
    """HTML that a template has drawn, with this request's token in the place of each `MARK`."""
    if MARK not in drawn:
        return SafeString(drawn)
    if "csrf_token_given" not in vars(request):
        vars(request)["csrf_token_given"] = _token(request)
    return SafeString(drawn.replace(MARK, vars(request)["csrf_token_given"]))


def _token(request: HttpRequest) -> str:
    """Django's makes 32 system calls for its mask, and renews the cookie, which loading the page has just done."""
    secret = request.META.get("CSRF_COOKIE")
    if not secret or "HTTP_HX_REQUEST" not in request.META:
        return get_token(request)
    mask = secrets.token_hex(CSRF_SECRET_LENGTH // 2)
    places = (PLACES[one] + PLACES[other] for one, other in zip(secret, mask, strict=True))
    return mask + "".join([CSRF_ALLOWED_CHARS[place % len(PLACES)] for place in places])
