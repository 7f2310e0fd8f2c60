"""Whom the history names. A request sets it, so that no service needs an author among its arguments."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from django.http import HttpRequest, HttpResponse

from cards.models import Change

_origin: ContextVar[tuple[Any, str]] = ContextVar("origin", default=(None, Change.Source.COMMAND))


@contextmanager
def authored_by(user: Any, source: str = Change.Source.PAGE) -> Iterator[None]:
    token = _origin.set((user, source))
    try:
        yield
    finally:
        _origin.reset(token)


def current_origin() -> dict[str, Any]:
    user, source = _origin.get()
    return {"author_id": getattr(user, "pk", None), "source": source}


def author_middleware(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    def middleware(request: HttpRequest) -> HttpResponse:
        with authored_by(request.user):
            return get_response(request)

    return middleware
