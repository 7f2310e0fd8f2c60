"""Links meant for another device."""

import socket
from urllib.parse import urlsplit

import segno
from django.conf import settings
from django.http import HttpRequest
from django.utils.safestring import SafeString, mark_safe


def is_local(url: str) -> bool:
    return urlsplit(url).hostname in {"localhost", "127.0.0.1", "0.0.0.0", "::1"}


def shareable_url(request: HttpRequest, path: str) -> str:
    """A host who browses at localhost must still hand out an address that phones can open."""
    if settings.SITE_URL:
        return f"{settings.SITE_URL}{path}"
    url = request.build_absolute_uri(path)
    if settings.NETWORK_URL and (is_local(url) or _is_bare_machine_name(url)):
        return f"{settings.NETWORK_URL}{path}"
    return url


def _is_bare_machine_name(url: str) -> bool:
    """The machine knows its own name, but phones seldom do."""
    return urlsplit(url).hostname == socket.gethostname().lower().partition(".")[0]


def qr_code(url: str) -> SafeString:
    code = segno.make(url, error="m", micro=False)
    return mark_safe(code.svg_inline(omitsize=True, border=3, dark="#1d130e", light="#fff", svgclass="qr"))
