"""Links meant for another device."""

import socket
from urllib.parse import urlsplit

import segno
from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port, validate_host
from django.utils.safestring import SafeString, mark_safe

from cards.toolkit import site_settings


def is_local(url: str) -> bool:
    return urlsplit(url).hostname in {"localhost", "127.0.0.1", "0.0.0.0", "::1"}


def shareable_url(request: HttpRequest, path: str) -> str:
    """A host who browses at localhost must still hand out an address that phones can open."""
    if settings.SITE_URL:
        return f"{settings.SITE_URL}{path}"
    url = request.build_absolute_uri(path)
    if (is_local(url) or _is_bare_machine_name(url)) and (
        better := settings.NETWORK_URL or site_settings.current().address
    ):
        return f"{better}{path}"
    return url


def mail_origin(request: HttpRequest) -> str:
    """Where the links of a mail lead. Its reader is not who asked, so `Host` counts only if the site has listed it."""
    if address := site_settings.current().address:
        return address
    (name, port), own_port = split_domain_port(request.get_host()), request.META["SERVER_PORT"]
    is_listed = validate_host(name, [pattern for pattern in settings.ALLOWED_HOSTS if pattern != "*"])
    if is_listed and port in {"", own_port}:
        return shareable_url(request, "/").rstrip("/")
    return str(settings.NETWORK_URL or f"http://{name if is_listed else 'localhost'}:{own_port}")


def _is_bare_machine_name(url: str) -> bool:
    """The machine knows its own name, but phones seldom do."""
    return urlsplit(url).hostname == socket.gethostname().lower().partition(".")[0]


def qr_code(url: str) -> SafeString:
    code = segno.make(url, error="m", micro=False)
    return mark_safe(code.svg_inline(omitsize=True, border=3, dark="#1d130e", light="#fff", svgclass="qr"))
