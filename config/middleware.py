from collections.abc import Callable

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


class TextCompression(GZipMiddleware):
    """Pictures, PDFs and archives are compressed already, and an answer that fits one packet gains nothing."""

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        if not isinstance(response, HttpResponse) or len(response.content) < ONE_PACKET:
            return response
        if not any(kind in response.get("Content-Type", "") for kind in ("text/", "json", "svg", "openapi")):
            return response
        return super().process_response(request, response)


def language(get_response: Handler) -> Handler:
    """French until a visitor asks for English: the cards are French, and many phones are set to English."""
    offered = dict(settings.LANGUAGES)

    def middleware(request: HttpRequest) -> HttpResponse:
        chosen = request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME)
        if chosen is None and request.path.startswith("/api/"):
            chosen = request.META.get("HTTP_ACCEPT_LANGUAGE", "")[:2].lower()
        code = chosen if chosen and chosen in offered else settings.LANGUAGE_CODE
        translation.activate(code)
        request.LANGUAGE_CODE = code
        return get_response(request)

    return middleware
