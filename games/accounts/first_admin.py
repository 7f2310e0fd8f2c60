"""The link that creates a site's first administrator, so that there is no default password."""

from datetime import timedelta

from django.core import signing
from django.urls import reverse

from games.accounts.models import User

LIFETIME = timedelta(days=2)
SALT = "first-admin"


def is_needed() -> bool:
    return not User.objects.filter(is_superuser=True).exists()


def invitation_path() -> str | None:
    return reverse("accounts:first_admin", args=[signing.dumps(1, salt=SALT)]) if is_needed() else None


def is_valid(token: str) -> bool:
    try:
        signing.loads(token, salt=SALT, max_age=LIFETIME)
    except signing.BadSignature:
        return False
    return is_needed()
