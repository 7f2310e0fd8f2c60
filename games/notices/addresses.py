"""Digests of addresses, and the signed links that a mail carries."""

from django.urls import reverse

from cards.toolkit.secret_links import Secret
from games.notices.models import Subscription

CONFIRMATION, UNSUBSCRIPTION = Secret("notices.confirm"), Secret("notices.unsubscribe")


def digest_of(address: str) -> str:
    return Secret("notices.address").key(address, 32)


def mailbox_of(address: str) -> str:
    """One digest for the spellings that commonly reach one person: Zoe.B+jeux@… and zoeb@…"""
    name, _at, domain = address.lower().rpartition("@")
    plain_name = "".join(filter(str.isalnum, name.partition("+")[0]))
    return digest_of(f"{plain_name}@{domain}")


def confirmation_path(subscription: Subscription) -> str:
    return reverse("notices:confirm", args=[CONFIRMATION.token(subscription.key)])


def unsubscribe_path(subscription: Subscription) -> str:
    return reverse("notices:unsubscribe", args=[UNSUBSCRIPTION.token(subscription.digest)])
