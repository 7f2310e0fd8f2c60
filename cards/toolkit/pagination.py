"""Long lists come a page at a time. `site/pages.html` links a `page` to its neighbours."""

from typing import Any

from django.core.paginator import Page, Paginator
from django.http import HttpRequest


def page_of(request: HttpRequest, items: Any, size: int) -> Page[Any]:
    """The one that the address asks for, or the nearest."""
    return Paginator(items, size).get_page(request.GET.get("page"))
