"""Runs a view behind the middleware that it declares."""

from functools import lru_cache
from typing import Any

from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.http import HttpRequest
from django.urls import Resolver404, ResolverMatch, get_resolver

from cards.toolkit.declarations import Declaration, declaration_of
from config.serving.exchange import Answer, Environ, call_wsgi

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


class Site:
    def __init__(self) -> None:
        chains = {"": settings.MIDDLEWARE, **settings.SHORT_MIDDLEWARE}
        self.chains: dict[str, Any] = {name: Chain(middleware) for name, middleware in chains.items()}

    def respond(self, environ: Environ) -> Answer:
        return call_wsgi(self.chains[declaration_at(environ["PATH_INFO"]).chain], environ)


def route_at(path: str) -> ResolverMatch | None:
    return _kept_route(path) if len(path) < LONGEST_KEPT_PATH and not path.startswith(settings.STATIC_URL) else None


@lru_cache(maxsize=2048)
def _kept_route(path: str) -> ResolverMatch | None:
    try:
        return get_resolver().resolve(path)
    except Resolver404:
        return None
