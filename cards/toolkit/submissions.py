"""One submission makes one thing, however often it is sent. `config.guards.resending` keeps that promise."""

import secrets
from collections.abc import Callable
from typing import Any, TypeVar

from django.http import HttpResponse
from django.utils.html import format_html
from django.utils.safestring import SafeString

View = TypeVar("View", bound=Callable[..., Any])
KEY_FIELD = "submission"
MADE_HEADER = "Content-Location"


def creates(view: View) -> View:
    """Marks a view whose post makes something. Its form carries `{% submission_key %}`."""
    view.creates = True  # type: ignore[attr-defined]
    return view


def made(response: HttpResponse, url: str) -> HttpResponse:
    """For an answer that is not a redirect: the thing was made, and can be seen at `url`."""
    response[MADE_HEADER] = url
    return response


def key_input() -> SafeString:
    return format_html('<input type="hidden" name="{}" value="{}">', KEY_FIELD, secrets.token_urlsafe(16))
