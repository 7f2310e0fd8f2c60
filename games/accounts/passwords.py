"""The link to a new password, which a mail carries or an administrator hands over."""

from django.conf import settings
from django.contrib.auth.tokens import default_token_generator
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode

from games.accounts.models import User


def reset_path(user: User) -> str:
    """Works once, and no longer after the account has signed in or changed its address."""
    account = urlsafe_base64_encode(str(user.pk).encode())
    return reverse("accounts:new_password", args=[account, default_token_generator.make_token(user)])


def lifetime_in_days() -> int:
    return int(settings.PASSWORD_RESET_TIMEOUT) // (24 * 3600)
