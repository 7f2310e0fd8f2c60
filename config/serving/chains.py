"""Runs a view behind the middleware that it declares."""

from contextlib import closing
from functools import lru_cache, partial
from typing import cast

from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler, WSGIRequest
from django.db import DEFAULT_DB_ALIAS, connections
from django.http import HttpRequest, HttpResponse
from django.urls import Resolver404, ResolverMatch, get_resolver

from cards.toolkit.declarations import Declaration, declaration_of
from config.serving.exchange import Answer, Application, Environ, Respond, call_wsgi

LONGEST_KEPT_PATH = 100


def declaration_at(path: str) -> Declaration:
    route = route_at(path)
    return declaration_of(route and route.func)


class Chain(WSGIHandler):
    def __init__(self, middleware: list[str]) -> None:
        # Django reads the list from the settings alone. No request is being served yet.
        whole, settings.MIDDLEWARE = settings.MIDDLEWARE, middleware
        try:
            super().__init__()
        finally:
            settings.MIDDLEWARE = whole

    def resolve_request(self, request: HttpRequest) -> ResolverMatch:
        request.resolver_match = route = route_at(request.path_info)
        return route or super().resolve_request(request)

    def respond(self, environ: Environ) -> Answer:
        """Without the signals of a request's start and end, whose one use here is to check the connection."""
        connections[DEFAULT_DB_ALIAS].close_if_unusable_or_obsolete()
        with environ["wsgi.input"], closing(request := WSGIRequest(environ)):
            response = self.get_response(request)
        # Its lazy attributes point back to it. Left to the collector, it would keep all that it has read for a while.
        vars(request).clear()
        assert isinstance(response, HttpResponse)
        cookies = [("Set-Cookie", cookie.OutputString()) for cookie in response.cookies.values()]
        return response.status_code, [*response.items(), *cookies], response.content


class Site:
    def __init__(self) -> None:
        self.chains: dict[str, Respond] = {
            "": partial(call_wsgi, cast(Application, Chain(settings.MIDDLEWARE))),
            **{name: Chain(middleware).respond for name, middleware in settings.SHORT_MIDDLEWARE.items()},
        }

    def respond(self, environ: Environ) -> Answer:
        return self.chains[declaration_at(environ["PATH_INFO"]).chain](environ)


def route_at(path: str) -> ResolverMatch | None:
    return _kept_route(path) if len(path) < LONGEST_KEPT_PATH and not path.startswith(settings.STATIC_URL) else None


@lru_cache(maxsize=2048)
def _kept_route(path: str) -> ResolverMatch | None:
    try:
        return get_resolver().resolve(path)
    except Resolver404:
        return None
