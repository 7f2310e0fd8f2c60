from typing import NamedTuple

from django.urls import URLResolver, get_resolver


class Route(NamedTuple):
    name: str
    pattern: str
    converters: dict


def all_routes(resolver=None, namespace="", prefix="", converters=None):
    for entry in (resolver or get_resolver()).url_patterns:
        pattern = prefix + str(entry.pattern)
        known = (converters or {}) | dict.fromkeys(entry.pattern.regex.groupindex) | entry.pattern.converters
        if isinstance(entry, URLResolver):
            yield from all_routes(
                entry, f"{namespace}{entry.namespace}:" if entry.namespace else namespace, pattern, known
            )
        else:
            yield Route(namespace + entry.name if entry.name else "", pattern, known)
