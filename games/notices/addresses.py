"""Digests of addresses, and the signed links that a mail carries."""

from django.core.signing import BadSignature, Signer
from django.urls import reverse
from django.utils.crypto import salted_hmac

from games.notices.models import Subscription


def digest_of(address: str) -> str:
    return salted_hmac("notices.address", address, algorithm="sha256").hexdigest()[:32]


def mailbox_of(address: str) -> str:
    """One digest for the spellings that commonly reach one person: Zoe.B+jeux@… and zoeb@…"""
    name, _at, domain = address.lower().rpartition("@")
    plain_name = "".join(filter(str.isalnum, name.partition("+")[0]))
    return digest_of(f"{plain_name}@{domain}")


def confirmation_path(subscription: Subscription) -> str:
    return reverse("notices:confirm", args=[_signer("confirm").sign(subscription.key)])


def unsubscribe_path(subscription: Subscription) -> str:
    return reverse("notices:unsubscribe", args=[_signer("unsubscribe").sign(subscription.digest)])


def read_token(action: str, token: str) -> str | None:
    try:
        return _signer(action).unsign(token)
    except BadSignature:
        return None


def _signer(action: str) -> Signer:
    return Signer(salt=f"notices.{action}", sep=".")
