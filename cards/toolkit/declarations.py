"""What a view says about itself, for the server and the guards to read."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, Literal, TypeVar

View = TypeVar("View", bound=Callable[..., Any])


@dataclass(frozen=True)
class Declaration:
    lane: Literal["pages", "games"] = "pages"
    """Games have threads of their own, which no password check, PDF or import holds up."""
    chain: str = ""
    """Under `tablee serve`, the key in `settings.SHORT_MIDDLEWARE` of the only middleware that it needs."""


def declare(**facts: Any) -> Callable[[View], View]:
    def decorate(view: View) -> View:
        view.declaration = replace(declaration_of(view), **facts)  # type: ignore[attr-defined]
        return view

    return decorate


def declaration_of(view: object) -> Declaration:
    return getattr(view, "declaration", None) or Declaration()
