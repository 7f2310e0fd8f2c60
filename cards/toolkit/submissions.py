"""One submission makes one thing, however often it is sent. `config.guards.resending` keeps that promise."""

import secrets

from django.http import HttpResponse
from django.utils.html import format_html
from django.utils.safestring import SafeString

KEY_FIELD = "submission"
MADE_HEADER = "Content-Location"


def made(response: HttpResponse, url: str) -> HttpResponse:
    """For an answer that is not a redirect: the thing was made, and can be seen at `url`."""
    response[MADE_HEADER] = url
    return response


def key_input() -> SafeString:
    return format_html('<input type="hidden" name="{}" value="{}">', KEY_FIELD, secrets.token_urlsafe(16))
