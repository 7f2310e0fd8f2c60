from typing import ClassVar

from django.contrib.auth.models import AbstractUser, UserManager
from django.db import models
from django.utils.translation import gettext_lazy as _


class ForgivingUserManager(UserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        """Phones capitalise a first letter by themselves."""
        return self.filter(username=username).first() or self.filter(username__iexact=username)[:1].get()


class User(AbstractUser):
    display_name = models.CharField(_("nom affiché"), max_length=60, blank=True)

    objects: ClassVar[ForgivingUserManager] = ForgivingUserManager()

    def __str__(self) -> str:
        return self.display_name or self.username


class Guest(models.Model):
    """One browser, known by a cookie. Signing in ties it, and so its games, to an account."""

    token_hash = models.CharField(max_length=64, unique=True)
    user = models.ForeignKey(User, null=True, blank=True, on_delete=models.CASCADE, related_name="guests")
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"guest {self.pk}"
