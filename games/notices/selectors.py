from collections import defaultdict
from collections.abc import Iterable
from datetime import UTC, datetime
from typing import Any

from django.db.models import Q, QuerySet
from django.http import HttpRequest

from cards.toolkit import site_settings
from games.accounts.guests import guests_of
from games.accounts.models import User
from games.models import Seat
from games.notices.models import Channel, Subscription


def can_mail() -> bool:
    return bool(site_settings.current().smtp_host)


def subscriptions_of(request: HttpRequest) -> QuerySet[Subscription]:
    return _deliverable().filter(guest__in=guests_of(request))


def followers_of(seats: Iterable[int]) -> dict[Subscription, set[int]]:
    """Each confirmed subscription that covers some of these seats, with the ids of those it covers."""
    by_guest, by_account = defaultdict(set), defaultdict(set)
    holdings = Seat.holders.through.objects.filter(seat__in=seats)
    for seat, guest, user in holdings.values_list("seat", "guest", "guest__user"):
        by_guest[guest].add(seat)
        if user:
            by_account[user].add(seat)
    covering = Q(guest__in=list(by_guest)) | Q(whole_account=True, guest__user__in=list(by_account))
    followers = _deliverable().filter(covering, confirmed=True).exclude(guest__user__is_active=False)
    return {
        one: by_account[one.guest.user_id] if one.whole_account and one.guest.user_id else by_guest[one.guest_id]
        for one in followers.select_related("guest")
    }


def personal_data(user: User) -> list[dict[str, Any]]:
    return [
        {
            **{name: getattr(one, name) for name in ("channel", "address", "language", "confirmed")},
            "asked_at": datetime.fromtimestamp(one.created_at, UTC),
        }
        for one in Subscription.objects.filter(guest__user=user)
    ]


def _deliverable() -> QuerySet[Subscription]:
    return Subscription.objects.all() if can_mail() else Subscription.objects.filter(channel=Channel.PUSH)
