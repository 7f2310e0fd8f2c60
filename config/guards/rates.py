"""Rate limits, as each view declares them. Moves and polls are never counted, and cost no query here."""

import math
import time
from collections.abc import Callable, Mapping
from typing import Any

from django.conf import settings
from django.core.exceptions import MiddlewareNotUsed
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from cards.toolkit.declarations import declared
from cards.toolkit.refusals import Refusal
from cards.toolkit.text import fold
from config.guards import table_codes, tallies
from config.guards.addresses import client_address, guessers, is_guessing
from config.site import errors

COUNTS = "tablee.rate_counts"


def too_many_requests(request: HttpRequest, until: float) -> HttpResponse:
    seconds = max(math.ceil(until - time.time()), 1)
    minutes = math.ceil(seconds / 60)
    reason = ngettext(
        "Trop de demandes de ce genre sont venues de votre réseau. Réessayez dans %(count)d minute.",
        "Trop de demandes de ce genre sont venues de votre réseau. Réessayez dans %(count)d minutes.",
        minutes,
    )
    refusal = Refusal(reason % {"count": minutes}, code="too_many_requests", status=429)
    response = errors.refused(request, refusal, _("Un peu de patience"), show_typed=True)
    response["Retry-After"] = str(seconds)
    return response


class RateLimits:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        if not settings.RATE_LIMITS:
            raise MiddlewareNotUsed
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        if response.status_code == 404 and (code := table_codes.asked_for(request)):
            return self.count_wrong_code(request, code) or response
        if response.status_code == 302 and (declared(request).checks_password or declared(request).limit == "badges"):
            for _limit, subject in request.META.get(COUNTS, ()):
                tallies.take_one_back(subject)
        return response

    def process_view(self, request: HttpRequest, view: Any, args: Any, kwargs: Mapping[str, Any]) -> Any:
        code = table_codes.asked_for(request) if is_guessing(request.META) else ""
        # One pupil's guessing must not stop the games of the others behind the same address.
        if code and not table_codes.is_known_at(request, code):
            return too_many_requests(request, guessers.get(client_address(request.META), 0))
        request.META[COUNTS] = counts_for(request)
        for limit, subject in request.META[COUNTS]:
            rate = settings.RATE_LIMITS[limit]
            if (tally := tallies.add_one(subject, rate.seconds)).count > rate.most:
                return too_many_requests(request, tally.expires_at)
        return None

    def count_wrong_code(self, request: HttpRequest, code: str) -> HttpResponse | None:
        address, rate = client_address(request.META), settings.RATE_LIMITS["codes"]
        if table_codes.exists(code) or tallies.add_one(f"code {address} {code}", rate.seconds).count > 1:
            return None
        tally = tallies.add_one(f"codes {address}", rate.seconds)
        if tally.count <= rate.most:
            return None
        for guesser, until in list(guessers.items()):
            if until < time.time():
                guessers.pop(guesser, None)
        guessers[address] = tally.expires_at
        return too_many_requests(request, tally.expires_at)


def counts_for(request: HttpRequest) -> list[tuple[str, str]]:
    """Each limit that this request counts against, with whose count it is."""
    declaration = declared(request)
    if request.method not in declaration.counted_methods:
        return []
    limit, address = declaration.limit, client_address(request.META)
    if not declaration.checks_password:
        return [(limit, f"{limit} {address}")]
    name = request.POST.get("username", "") if limit == "sign_ins" else request.user.get_username()
    return [("sign_ins", f"sign_ins {address}"), ("passwords", f"passwords {address} {fold(name.strip()[:200])}")]
