import re
from typing import NamedTuple

from django.urls import URLResolver, get_resolver
from django.urls.converters import IntConverter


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


def address_of(route, *, number, word):
    """With this number or this word for each parameter."""
    pattern = re.sub(r"\(\?P<(\w+)>[^)]*\)", r"<\1>", route.pattern).replace("^", "").removesuffix("$")

    def value(parameter):
        return str(number if isinstance(route.converters[parameter[1]], IntConverter) else word)

    return "/" + re.sub(r"<(?:\w+:)?(\w+)>", value, pattern)
