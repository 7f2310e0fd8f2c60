"""The link that creates a site's first administrator, so that there is no default password."""

from datetime import timedelta

from django.urls import reverse

from cards.toolkit.secret_links import Secret
from games.accounts.models import User

SALT = "first-admin"
INVITATION = Secret(SALT, lifetime=timedelta(days=2), separator=":")


def is_needed() -> bool:
    return not User.objects.filter(is_superuser=True).exists()


def invitation_path() -> str | None:
    return reverse("accounts:first_admin", args=[INVITATION.token("1")]) if is_needed() else None


def is_valid(token: str) -> bool:
    return INVITATION.read(token) is not None and is_needed()
