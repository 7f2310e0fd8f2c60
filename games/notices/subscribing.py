"""Asking for notices, and stopping them."""

import time
from collections.abc import Collection, Mapping
from typing import Any

from django.db import transaction
from django.db.models import Q
from django.http import HttpRequest
from django.http.cookie import parse_cookie
from django.utils import translation
from django.utils.translation import gettext as _

from cards.toolkit.refusals import Refusal
from games.accounts.guests import COOKIE
from games.accounts.models import Guest
from games.accounts.tokens import hash_token
from games.notices import letters, pushing
from games.notices.addresses import digest_of
from games.notices.models import Channel, Letter, Subscription


@transaction.atomic
def ask_by_mail(*, guest: Guest, address: str, origin: str, signed_in: bool) -> Subscription:
    """A person has one address. Nothing but a confirmation goes to it until its owner has agreed."""
    theirs = Q(guest=guest) | Q(guest__user=guest.user_id) if signed_in else Q(guest=guest)
    known, digest = Subscription.objects.filter(theirs, channel=Channel.MAIL), digest_of(address.lower())
    known.exclude(digest=digest).delete()
    fields = {"address": address, "whole_account": signed_in, **_circumstances(origin)}
    owner = same.guest if (same := known.order_by("-confirmed").first()) else guest
    subscription, _new = Subscription.objects.update_or_create(
        guest=owner, channel=Channel.MAIL, digest=digest, defaults=fields
    )
    purpose = Letter.Purpose.CONFIRMATION
    if subscription.confirmed:
        return subscription
    if letters.queue(purpose=purpose, address=address, about=subscription.key, origin=origin):
        subscription.failing = False
        subscription.save(update_fields=["failing"])
        return subscription
    if letters.have_failed(address):
        reason = _("Le dernier message à cette adresse n’a pas pu partir. Vérifiez-la, ou réessayez plus tard.")
        raise Refusal(reason, code="too_many_letters", status=429)
    reason = _(
        "Un message vient de partir à cette adresse, ou plusieurs y sont restés sans réponse. "
        "Ouvrez le dernier : il est peut-être dans les indésirables."
    )
    raise Refusal(reason, code="too_many_letters", status=429)


@transaction.atomic
def confirm(subscription: Subscription) -> None:
    if Subscription.objects.filter(pk=subscription.pk, confirmed=False).update(confirmed=True, failing=False):
        letters.count_as_answered(subscription.address)


def unsubscribe(digest: str) -> None:
    """Whoever asked for them, no more notices go to this address."""
    Subscription.objects.filter(digest=digest).delete()


@transaction.atomic
def ask_by_push(*, guest: Guest, endpoint: str, keys: Mapping[str, str], origin: str) -> Subscription:
    """A browser has one endpoint, and an endpoint one browser."""
    if not pushing.is_known_service(endpoint):
        raise Refusal(_("Ce site ne connaît pas le service de notifications de ce navigateur."), code="push_service")
    if not pushing.are_valid_keys(keys):
        raise Refusal(_("Ce navigateur a fourni des clés illisibles. Réessayez."), code="push_keys")
    digest = digest_of(endpoint)
    replaced = Subscription.objects.filter(Q(guest=guest) | Q(digest=digest), channel=Channel.PUSH)
    replaced.exclude(guest=guest, digest=digest).delete()
    fields = {"address": endpoint, "push_keys": dict(keys), "confirmed": True, "whole_account": True, "failing": False}
    return Subscription.objects.update_or_create(
        guest=guest, channel=Channel.PUSH, digest=digest, defaults=fields | _circumstances(origin)
    )[0]


def silence_forgotten_device(request: HttpRequest, **signal: Any) -> None:
    """When a browser forgets its guest, the next person at it must not get the last one's notices."""
    sent = parse_cookie(request.META.get("HTTP_COOKIE", "")).get(COOKIE)
    if sent and request.COOKIES.get(COOKIE) != sent:
        Subscription.objects.filter(channel=Channel.PUSH, guest__token_hash=hash_token(sent)).delete()


def silence_devices(guests: Collection[Guest]) -> None:
    Subscription.objects.filter(channel=Channel.PUSH, guest__in=guests).delete()


def stop(subscription: Subscription) -> None:
    subscription.delete()


def _circumstances(origin: str) -> dict[str, Any]:
    return {"origin": origin, "language": translation.get_language(), "created_at": time.time()}
