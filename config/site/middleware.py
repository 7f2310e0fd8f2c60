import re
from collections.abc import Callable, Mapping
from typing import Any

from django.conf import settings
from django.core.exceptions import MiddlewareNotUsed
from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port
from django.http.response import HttpResponseBase
from django.middleware.gzip import GZipMiddleware
from django.utils import translation
from django.utils.cache import add_never_cache_headers

from config.site import environment, errors, proxies

Handler = Callable[[HttpRequest], HttpResponse]

POLICY = (
    "default-src 'self'; img-src 'self' data: blob:; object-src 'none'; "
    "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)
SECRET_PARAMETERS = ("key", "token", "secret")
LANGUAGE_COOKIE = re.compile(rf"(?:^|;) *{settings.LANGUAGE_COOKIE_NAME}=(\w*)")
FEW_PACKETS = 3 * 1400
LONGEST_HOST = 260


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


def no_endless_redirect(get_response: Handler) -> Handler:
    """Behind a proxy that hides HTTPS from the site, the redirect to HTTPS would lead to itself."""
    if not settings.SECURE_SSL_REDIRECT:
        raise MiddlewareNotUsed
    explain = protective_headers(language(errors.https_hidden))

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.is_secure() or request.path == "/healthz":
            return get_response(request)
        if not proxies.hides_https(request):
            response = get_response(request)
            response.set_cookie(proxies.REDIRECTED_COOKIE, "1", max_age=30, secure=True, httponly=True, samesite="Lax")
        elif request.path.startswith(settings.STATIC_URL):
            # The explanation has style sheets.
            request.META["HTTP_X_FORWARDED_PROTO"] = "https"
            return get_response(request)
        else:
            response = explain(request)
        add_never_cache_headers(response)
        return response

    return middleware


def known_host(get_response: Handler) -> Handler:
    """Django checks `Host` only when something asks for it, and its list cannot hold a range of addresses."""

    def middleware(request: HttpRequest) -> HttpResponse:
        host = request.META.get("HTTP_HOST", "")
        if (
            not settings.SITE_URL
            and len(host) < LONGEST_HOST
            and environment.is_private_host(split_domain_port(host)[0])
        ):
            request.get_host = lambda: host  # type: ignore[method-assign]
        request.get_host()
        return get_response(request)

    return middleware


class TextCompression(GZipMiddleware):
    """Pictures, PDFs and archives are compressed already, and an answer of a few packets would arrive no sooner."""

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        if not isinstance(response, HttpResponse) or len(response.content) < FEW_PACKETS:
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
