"""The one decorator of views: methods, who comes in, refusals, caching, and what the guards and the server read."""

from collections.abc import Callable
from functools import partial, wraps
from typing import Any, Unpack

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, HttpResponseNotAllowed
from django.utils.cache import add_never_cache_headers, patch_cache_control

from cards.toolkit.declarations import Declaration, Facts
from cards.toolkit.refusals import Refusal

View = Callable[..., HttpResponse]
Caching = Callable[[HttpResponse], None]
READ, WRITE, FORM = ("GET", "HEAD"), ("POST",), ("GET", "HEAD", "POST")


def cached(**directives: Any) -> Caching:
    return partial(patch_cache_control, **directives)


NEVER: Caching = add_never_cache_headers
PRIVATE = cached(private=True, no_cache=True)


class Gate:
    """What a family of views shares. This one lets everyone in, and leaves refusals to the site's error page."""

    def __init__(self, *, cache: Caching | None = None, **facts: Unpack[Facts]) -> None:
        self.cache, self.facts = cache, facts

    def admit(self, request: HttpRequest, arguments: dict[str, Any]) -> tuple[Any, ...] | HttpResponse:
        """The view's first arguments, or the answer that turns the request away. It pops what it uses up."""
        return (request,)

    def wrong_method(self, admitted: tuple[Any, ...], methods: tuple[str, ...]) -> HttpResponse:
        return HttpResponseNotAllowed(methods)

    def refused(self, admitted: tuple[Any, ...], refusal: Refusal) -> HttpResponse:
        raise refusal

    def answer(self, admitted: tuple[Any, ...], result: Any) -> HttpResponse:
        """From what the view returned."""
        return result  # type: ignore[no-any-return]


ANYONE = Gate()


def endpoint(
    methods: tuple[str, ...] = (),
    gate: Gate = ANYONE,
    *,
    signed_in: bool = False,
    cache: Caching | None = None,
    **facts: Unpack[Facts],
) -> Callable[[Callable[..., Any]], View]:
    """Leave `methods` out for a view that checks them itself, as DRF's and Django's classes do."""
    caching = cache or gate.cache

    def decorate(view: Callable[..., Any]) -> View:
        @wraps(view)
        def guarded(request: HttpRequest, /, *given: Any, **arguments: Any) -> HttpResponse:
            if signed_in and not request.user.is_authenticated:
                return redirect_to_login(request.get_full_path())
            admitted = gate.admit(request, arguments)
            if not isinstance(admitted, tuple):
                return admitted
            if methods and request.method not in methods:
                return gate.wrong_method(admitted, methods)
            try:
                result = view(*admitted, *given, **arguments)
            except Refusal as refusal:
                response = gate.refused(admitted, refusal)
            else:
                response = gate.answer(admitted, result)
            if caching:
                caching(response)
            return response

        guarded.declaration = Declaration(**(gate.facts | facts))  # type: ignore[attr-defined]
        return guarded

    return decorate
