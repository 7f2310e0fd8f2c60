"""A layout is a function that stages its cast, named shapes, on a scene whose backdrop is already drawn."""

from collections.abc import Callable
from dataclasses import dataclass

from cards.starter.art.backdrops import Place

Staging = Callable[..., None]


@dataclass(frozen=True)
class Layout:
    stage: Staging
    places: Place


LAYOUTS: dict[str, Layout] = {}


def layout(places: Place) -> Callable[[Staging], Staging]:
    """Register a layout under its function's name, with the kinds of backdrop that it accepts."""

    def register(stage: Staging) -> Staging:
        LAYOUTS[stage.__name__] = Layout(stage, places)
        return stage

    return register
