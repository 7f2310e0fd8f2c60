import re
from collections.abc import Callable, Mapping
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.middleware.gzip import GZipMiddleware
from django.utils import translation

Handler = Callable[[HttpRequest], HttpResponse]

POLICY = (
    "default-src 'self'; img-src 'self' data: blob:; object-src 'none'; "
    "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)
SECRET_PARAMETERS = ("key", "token", "secret")
LANGUAGE_COOKIE = re.compile(rf"(?:^|;) *{settings.LANGUAGE_COOKIE_NAME}=(\w*)")
ONE_PACKET = 1400


def protective_headers(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response.headers.setdefault("Content-Security-Policy", POLICY)
        if request.resolver_match and any(name.endswith(SECRET_PARAMETERS) for name in request.resolver_match.kwargs):
            # With "no-referrer", browsers would also blank the Origin that a form's CSRF check needs.
            response.headers["Referrer-Policy"] = "strict-origin"
            response.headers["X-Robots-Tag"] = "noindex"
        return response

    return middleware


def known_host(get_response: Handler) -> Handler:
    """Django checks `Host` only when something asks for it."""

    def middleware(request: HttpRequest) -> HttpResponse:
        request.get_host()
        return get_response(request)

    return middleware


class TextCompression(GZipMiddleware):
    """Pictures, PDFs and archives are compressed already, and an answer that fits one packet gains nothing."""

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        if not isinstance(response, HttpResponse) or len(response.content) < ONE_PACKET:
            return response
        if not any(kind in response.get("Content-Type", "") for kind in ("text/", "json", "svg", "openapi")):
            return response
        return super().process_response(request, response)


def language_of(meta: Mapping[str, Any]) -> str:
    """French until a visitor asks for English: many French speakers have phones that are set to English."""
    if chosen := LANGUAGE_COOKIE.search(meta.get("HTTP_COOKIE", "")):
        code = chosen[1]
    else:
        code = meta.get("HTTP_ACCEPT_LANGUAGE", "")[:2].lower() if meta["PATH_INFO"].startswith("/api/") else ""
    return code if code in dict(settings.LANGUAGES) else settings.LANGUAGE_CODE


def language(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        request.LANGUAGE_CODE = language_of(request.META)
        translation.activate(request.LANGUAGE_CODE)
        return get_response(request)

    return middleware
