"""`{% kept KEY… %}…{% endkept %}`: a part of a page that a worker draws once for each language and value of its keys.

Whoever has the same keys gets the same bytes, so the keys must name everything that the part shows.
"""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable

from django.conf import settings
from django.template import Context, Node, NodeList
from django.template.base import FilterExpression, Parser, Token
from django.utils.translation import get_language

MOST_CHARACTERS = 3_000_000


class Shelf:
    """Drops first what has gone unused for longest."""

    def __init__(self) -> None:
        self.parts: OrderedDict[Hashable, str] = OrderedDict()
        self.characters, self.lock = 0, threading.Lock()

    def fetch(self, key: Hashable, draw: Callable[[], str]) -> str:
        if not settings.KEEPS_PAGE_PARTS:
            return draw()
        with self.lock:
            if (part := self.parts.get(key)) is not None:
                self.parts.move_to_end(key)
                return part
        part = draw()
        with self.lock:
            if key not in self.parts:
                self.parts[key], self.characters = part, self.characters + _weight(part)
            while self.characters > MOST_CHARACTERS:
                self.characters -= _weight(self.parts.popitem(last=False)[1])
        return part

    def clear(self) -> None:
        with self.lock:
            self.parts.clear()
            self.characters = 0


class KeptNode(Node):
    def __init__(self, keys: list[FilterExpression], nodelist: NodeList) -> None:
        self.keys, self.nodelist = keys, nodelist

    @classmethod
    def parse(cls, parser: Parser, token: Token) -> "KeptNode":
        keys = [parser.compile_filter(written) for written in token.split_contents()[1:]]
        nodelist = parser.parse(("endkept",))
        parser.delete_first_token()
        return cls(keys, nodelist)

    def render(self, context: Context) -> str:
        key = (self, get_language(), *(str(written.resolve(context)) for written in self.keys))
        return shelf.fetch(key, lambda: self.nodelist.render(context))


def _weight(part: str) -> int:
    """With its key."""
    return len(part) + 200


shelf = Shelf()
