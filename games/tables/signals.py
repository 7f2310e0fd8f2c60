"""Where higher apps hear of a table. Each signal is sent inside the transaction that causes it."""

from collections.abc import Callable, Iterable

from django.dispatch import Signal
from django.http import HttpRequest

game_finished = Signal()  # game; its seats have their ranks
seat_erased = Signal()  # seat: its name must go from wherever it was copied
rematch_created = Signal()  # game, rematch, seats: each new seat by the old seat's id; by: the old seat that asked

ContentSource = Callable[[HttpRequest, str], Iterable[int]]
_content_sources: list[ContentSource] = []


def offers_private_content(source: ContentSource) -> ContentSource:
    """Register a function that gives the ids of the unlisted "decks" or "categories" that a visitor may play with."""
    _content_sources.append(source)
    return source


def private_content(request: HttpRequest | None, what: str) -> list[int]:
    return [pk for source in _content_sources for pk in source(request, what)] if request else []
