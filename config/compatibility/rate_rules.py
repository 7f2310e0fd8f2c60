"""`config.guards.rules`. Its lists of routes are read from the views' declarations, once the URLs can be loaded."""

from collections.abc import Iterator

from django.urls import URLResolver, get_resolver

from cards.toolkit.declarations import Declaration, declaration_of
from config.guards.limits import DEFAULT_RATES as DEFAULT_RATES
from config.guards.limits import Rate as Rate
from config.guards.limits import read_rates as read_rates


def __getattr__(name: str) -> object:
    if name not in {"COUNTED", "PASSWORD_ROUTES", "SIGN_IN_ROUTES"}:
        raise AttributeError(name)
    routes = list(_declarations(get_resolver()))
    if name == "SIGN_IN_ROUTES":
        return {route for route, declared in routes if declared.limit == "sign_ins"}
    if name == "PASSWORD_ROUTES":
        return {route for route, declared in routes if declared.checks_password}
    return {
        (method, route): declared.limit
        for route, declared in routes
        for method in declared.counted_methods
        if not declared.checks_password
    }


def _declarations(resolver: URLResolver, prefix: str = "") -> Iterator[tuple[str, Declaration]]:
    for entry in resolver.url_patterns:
        if isinstance(entry, URLResolver):
            yield from _declarations(entry, f"{prefix}{entry.namespace}:" if entry.namespace else prefix)
        else:
            yield f"{prefix}{entry.name}", declaration_of(entry.callback)
