"""Whose a box is: an account's, a club's, or that of the device which holds its cookie."""

from datetime import timedelta

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from cards.toolkit.secret_links import Secret
from scoring.models import Box
from scoring.sheets.ports import clubs

COOKIE = "tablee_box"
# The longest that browsers keep a cookie.
DEVICE_LIFE = timedelta(days=400)
_NEW_COOKIE = "scoring.box_cookie"
_SECRET = Secret("scoring.box")


def device_box(request: HttpRequest) -> Box | None:
    """Once an account has adopted a box, the cookie opens it no more."""
    code = _SECRET.read(request.COOKIES.get(COOKIE, ""))
    return Box.objects.filter(code=code, owner=None, is_personal=True).first() if code else None


def own_box(request: HttpRequest) -> Box | None:
    return Box.objects.filter(owner=request.user.pk).first() if request.user.pk else device_box(request)


def keep_on_device(request: HttpRequest, box: Box) -> None:
    request.COOKIES[COOKIE] = request.META[_NEW_COOKIE] = _SECRET.token(box.code)


def with_cookie(request: HttpRequest, response: HttpResponse) -> HttpResponse:
    if token := request.META.get(_NEW_COOKIE):
        secure = settings.SESSION_COOKIE_SECURE
        response.set_cookie(COOKIE, token, max_age=DEVICE_LIFE, httponly=True, samesite="Lax", secure=secure)
    return response


def may_edit(request: HttpRequest, box: Box) -> bool:
    return box == own_box(request) if box.is_personal else clubs().may_edit_box(request, box)
