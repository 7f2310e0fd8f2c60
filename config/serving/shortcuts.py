"""Answers the commonest requests without Django's middleware, which would cost more than the answer.

A shortcut handles only success. Anything else goes on to the view that does the same thing and words each refusal:
that is safe, since sending a move twice changes nothing.
"""

import re
import time
from collections.abc import Callable

import orjson
from django.conf import settings
from django.utils import translation

from config.guards.rates import is_guessing
from config.middleware import POLICY, language_of
from config.serving.exchange import Answer, Environ
from games import store
from games.api.state import seat_state
from games.api.turns import answer_decision, bearer_seat, cache_headers
from games.models import Seat
from games.services.settling import current_table
from games.table import Table

JSON_HEADERS = [
    ("Content-Type", "application/json"),
    ("X-Content-Type-Options", "nosniff"),
    ("Content-Security-Policy", POLICY),
]


def unchanged_poll(environ: Environ, code: str) -> Answer | None:
    pulse, now = store.read_pulse(code), time.time()
    if pulse and environ["QUERY_STRING"].partition("&")[0] == f"r={pulse[0]}" and (pulse[1] is None or pulse[1] > now):
        return 204, [("X-Now", f"{now:.3f}"), ("Cache-Control", "no-store")], b""
    return None


def api_state(environ: Environ, code: str) -> Answer | None:
    translation.activate(language_of(environ))
    table = current_table(code)
    seat = bearer_seat(environ.get("HTTP_AUTHORIZATION", ""), table)
    headers = cache_headers(table, seat)
    if headers["ETag"] in environ.get("HTTP_IF_NONE_MATCH", ""):
        return 304, [*headers.items()], b""
    return _state_answer(table, seat)


def api_move(environ: Environ, code: str) -> Answer | None:
    if environ.get("CONTENT_TYPE") != "application/json":
        return None
    translation.activate(language_of(environ))
    content = environ["wsgi.input"].read()
    environ["wsgi.input"].seek(0)
    return _state_answer(*answer_decision(code, environ.get("HTTP_AUTHORIZATION", ""), orjson.loads(content)))


SHORTCUTS: list[tuple[re.Pattern[str], Callable[[Environ, str], Answer | None]]] = [
    (re.compile("GET /t/([A-Z]{8})/pouls/"), unchanged_poll),
    (re.compile("GET /api/v1/games/([A-Z]{8})/"), api_state),
    (re.compile("POST /api/v1/games/([A-Z]{8})/moves/"), api_move),
]


def take_shortcut(environ: Environ) -> Answer | None:
    if settings.SECURE_SSL_REDIRECT and environ.get("HTTP_X_FORWARDED_PROTO") != "https":
        return None
    if settings.DEBUG or is_guessing(environ):
        return None
    line = f"{environ['REQUEST_METHOD']} {environ['PATH_INFO']}"
    for pattern, shortcut in SHORTCUTS:
        if found := pattern.fullmatch(line):
            try:
                return shortcut(environ, found[1])
            except Exception:
                return None
    return None


def _state_answer(table: Table, seat: Seat) -> Answer:
    return 200, [*JSON_HEADERS, *cache_headers(table, seat).items()], store.as_json(seat_state(table, seat))
