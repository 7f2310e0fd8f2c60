"""Who is asking, with or without an account."""

from collections.abc import Callable
from contextvars import ContextVar
from typing import Any

from django.conf import settings
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.cache import add_never_cache_headers

from games.accounts import hands, ports
from games.accounts.models import Guest, User
from games.accounts.tokens import TOKEN, hash_token, new_token

COOKIE = "guest"
COOKIE_AGE = hands.COOKIE_AGE
NEW_COOKIE = "tablee.new_guest_cookie"

# A password is saved far from any view, and the device that changed it must stay signed in.
_current_request: ContextVar[HttpRequest | None] = ContextVar("current_request", default=None)


def guests_of(request: HttpRequest) -> QuerySet[Guest]:
    """This browser, its badge and, once signed in, the account's other browsers. Lazy: use it as a subquery."""
    token = request.COOKIES.get(COOKIE)
    mine = Q(token_hash=hash_token(token)) if token else Q(pk__in=[])
    if badge := hands.worn_hash(request):
        mine |= Q(token_hash=badge)
    return Guest.objects.filter(mine | Q(user=request.user) if request.user.is_authenticated else mine)


def ensure_guest(request: HttpRequest) -> Guest:
    """This browser's guest, created when it first has something to keep."""
    user = request.user if request.user.is_authenticated else None
    return Guest.objects.get_or_create(token_hash=hash_token(ensure_cookie(request)), defaults={"user": user})[0]


def guest_to_notify(request: HttpRequest) -> Guest:
    """On one's own device, the badge: it holds the seats."""
    worn = hands.worn_hash(request) if hands.device_of(request) == hands.OWN else ""
    badge = Guest.objects.filter(token_hash=worn).first() if worn and not request.user.is_authenticated else None
    return badge or ensure_guest(request)


def ensure_cookie(request: HttpRequest) -> str:
    """Call it when showing a form, so that both halves of a double click come from one guest."""
    token = request.COOKIES.get(COOKIE, "")
    _set_cookie(request, token if TOKEN.fullmatch(token) else new_token())
    return request.COOKIES[COOKIE]


def adopt_guest(request: HttpRequest, user: User, **signal: Any) -> None:
    guest = _guest_in_cookie(request)
    if guest and guest.user_id is None:
        guest.user = user
        guest.save(update_fields=["user"])
    elif guest and guest.user_id != user.pk:
        forget_guest(request)
    elif not guest and request.COOKIES.get(COOKIE):
        # It may be a revoked one, whose copies must not come back to life.
        _set_cookie(request, "")


def forget_guest(request: HttpRequest, **signal: Any) -> None:
    """Neither the next person at a shared computer nor a copy of its cookie finds the last one's seats."""
    if guest := _guest_in_cookie(request):
        _revoke([guest])
    _set_cookie(request, "")


def forget_other_devices(user: User) -> None:
    """A new password ends the other sessions, but a guest cookie alone opens seats. The account keeps them."""
    request, others = _current_request.get(), list(user.guests.all())
    if request and user.is_active and (here := _guest_in_cookie(request)) and here in others:
        others.remove(here)
        _set_cookie(request, _rekey(here))
        here.save(update_fields=["token_hash"])
    _revoke(others)


def guest_cookie(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    def middleware(request: HttpRequest) -> HttpResponse:
        outer = _current_request.set(request)
        try:
            response = get_response(request)
        finally:
            _current_request.reset(outer)
        if token := request.META.get(NEW_COOKIE):
            secure = settings.SESSION_COOKIE_SECURE
            response.set_cookie(COOKIE, token, max_age=COOKIE_AGE, httponly=True, samesite="Lax", secure=secure)
        elif token == "":
            response.delete_cookie(COOKIE, samesite="Lax")
        if hands.BADGE in request.COOKIES and not response.get("Cache-Control", "").startswith("public"):
            # The back button must not bring one person's page to the next.
            add_never_cache_headers(response)
        return response

    return middleware


def _revoke(guests: list[Guest]) -> None:
    for guest in guests:
        _rekey(guest)
    Guest.objects.bulk_update(guests, ["token_hash"], batch_size=200)
    ports.subscriptions().silence_devices(guests)


def _rekey(guest: Guest) -> str:
    token = new_token()
    guest.token_hash = hash_token(token)
    return token


def _guest_in_cookie(request: HttpRequest) -> Guest | None:
    token = request.COOKIES.get(COOKIE)
    return Guest.objects.filter(token_hash=hash_token(token)).first() if token else None


def _set_cookie(request: HttpRequest, token: str) -> None:
    request.COOKIES[COOKIE] = request.META[NEW_COOKIE] = token
