"""Web Push. A visitor's browser names the endpoint, so only the browsers' own services are ever called."""

import json
import re
import time
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Mapping
from email.utils import parseaddr
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from django.conf import settings
from django.utils.crypto import salted_hmac

from cards.toolkit import site_settings
from games.notices.mailing import Undelivered
from games.notices.models import Subscription
from games.notices.wording import Announcement

# The libraries of push take a tenth of a second and much memory to load, and most processes never push.
if TYPE_CHECKING:
    from cryptography.hazmat.primitives.asymmetric.ec import EllipticCurvePrivateKey

SERVICES = (
    r"fcm\.googleapis\.com",  # Chrome, and most browsers built on it
    r"jmt17\.google\.com",  # Chromium
    r"updates\.push\.services\.mozilla\.com",
    r"[a-z0-9-]+\.push\.apple\.com",
    r"[a-z0-9-]+\.notify\.windows\.com",
)
# The whole address is matched, since URL parsers disagree on where an odd one's host ends.
KNOWN_ENDPOINT = re.compile(rf"https://(?:{'|'.join(SERVICES)})/[\w\-.~%/:?=&+]{{1,2000}}", re.ASCII)
TIMEOUT_SECONDS = 10
HOUR = 3600
DAY = 24 * HOUR
PRIVATE_ENDINGS = {"localhost", "localdomain", "local", "lan", "home", "internal", "arpa", "test", "invalid"}
# A reserved name, for a site that has no public one.
NO_CONTACT = "mailto:tablee@example.org"
_signatures: dict[tuple[str, str], tuple[float, dict[str, str]]] = {}


class Gone(Exception):
    """The subscription will never work again."""


def is_known_service(endpoint: str) -> bool:
    return bool(KNOWN_ENDPOINT.fullmatch(endpoint))


def are_valid_keys(keys: Mapping[str, str]) -> bool:
    from cryptography.hazmat.primitives.asymmetric import ec

    try:
        point, secret = (urlsafe_b64decode(keys[name] + "==") for name in ("p256dh", "auth"))
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
    except ValueError:
        return False
    return (len(point), len(secret)) == (65, 16)


def public_key() -> str:
    from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

    point = _private_key().public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return urlsafe_b64encode(point).decode().rstrip("=")


def send_turn(subscription: Subscription, announcement: Announcement) -> None:
    """The device is known by its cookie, so the notice carries no key to the seat."""
    game = announcement.table.game
    message = {
        "title": announcement.title,
        "body": f"{announcement.call} {announcement.time_limit}".strip(),
        "path": game.get_absolute_url(),
        "language": subscription.language,
    }
    lifetime = announcement.deadline - time.time() if announcement.deadline else 7 * DAY
    _post(subscription, json.dumps(message, ensure_ascii=False).encode(), max(int(lifetime), 0))


def _post(subscription: Subscription, message: bytes, lifetime: int) -> None:
    import requests
    from pywebpush import WebPusher

    if not is_known_service(subscription.address):
        raise Gone
    service = urlsplit(subscription.address)
    headers = _signature(f"{service.scheme}://{service.netloc}", _subject(subscription)) | {
        "TTL": str(lifetime),
        # A phone that is saving its battery holds back any other.
        "Urgency": "high",
        "Content-Encoding": "aes128gcm",
        "Content-Type": "application/octet-stream",
    }
    body = WebPusher({"endpoint": subscription.address, "keys": subscription.push_keys}).encode(message)["body"]
    try:
        with requests.post(
            subscription.address, body, headers=headers, timeout=TIMEOUT_SECONDS, allow_redirects=False, stream=True
        ) as answer:
            status = answer.status_code
    except requests.RequestException as error:
        raise Undelivered(f"{service.hostname} could not be reached ({type(error).__name__})") from error
    if status in {404, 410}:
        raise Gone
    if status >= 300:
        raise Undelivered(f"{service.hostname} answered {status}")


def _signature(audience: str, subject: str) -> dict[str, str]:
    """Apple asks for no more than one token an hour."""
    from py_vapid import Vapid

    now, (signed_at, headers) = time.time(), _signatures.get((audience, subject), (0, {}))
    if not 0 <= now - signed_at < HOUR:
        claims = {"aud": audience, "sub": subject, "exp": int(now) + DAY // 2}
        headers = dict(Vapid(_private_key(), conf={"no-strict": True}).sign(claims))
        _signatures[audience, subject] = (now, headers)
    return headers


def _subject(subscription: Subscription) -> str:
    """Whom a service may contact. Apple refuses a name that is not a public one."""
    if _is_public(host := urlsplit(settings.SITE_URL).hostname or ""):
        return f"https://{host}"
    if _is_public(
        (sender := parseaddr(site_settings.current().smtp_from or settings.DEFAULT_FROM_EMAIL)[1]).rpartition("@")[2]
    ):
        return f"mailto:{sender}"
    return f"https://{host}" if _is_public(host := urlsplit(subscription.origin).hostname or "") else NO_CONTACT


def _is_public(host: str) -> bool:
    name, _dot, ending = host.lower().rpartition(".")
    return bool(name) and ending[:1].isalpha() and ending not in PRIVATE_ENDINGS


def _private_key() -> "EllipticCurvePrivateKey":
    """Derived from the site's secret key, which backups carry and which servers that share a database share."""
    from cryptography.hazmat.primitives.asymmetric import ec

    seed = salted_hmac("notices.vapid", "", algorithm="sha256").digest()
    # 31 bytes are always below the curve's order.
    return ec.derive_private_key(int.from_bytes(seed[:31]) + 1, ec.SECP256R1())
