from collections.abc import Collection
from typing import Any, ClassVar, Protocol

from django.contrib.auth.models import AbstractUser, UserManager
from django.core.exceptions import ValidationError
from django.db import models
from django.utils.translation import gettext_lazy as _

from cards.toolkit.ports import Port
from cards.toolkit.text import normalized

LONGEST_USERNAME = 150


class Devices(Protocol):
    def forget_other_devices(self, user: "User") -> None:
        """The account has a new password, or has been deactivated."""


devices: Port[Devices] = Port(Devices)


class ForgivingUserManager(UserManager["User"]):
    def named(self, username: str) -> models.QuerySet["User"]:
        """Whatever the case: phones capitalise by themselves. SQLite's `iexact` would tell É from é."""
        if len(username) > LONGEST_USERNAME:
            return self.none()
        wanted = normalized("NFKC", username).lower()
        return self.filter(pk__in=[pk for pk, name in self.values_list("pk", "username") if name.lower() == wanted])

    def get_by_natural_key(self, username: str | None) -> "User":
        return self.filter(username=username).first() or self.named(username or "")[:1].get()


class User(AbstractUser):
    display_name = models.CharField(_("nom affiché"), max_length=60, blank=True)

    objects: ClassVar[ForgivingUserManager] = ForgivingUserManager()

    def __str__(self) -> str:
        return self.display_name or self.username

    def save(self, *args: Any, **kwargs: Any) -> None:
        revokes = self._revokes_access(kwargs.get("update_fields"))
        super().save(*args, **kwargs)
        if revokes:
            devices().forget_other_devices(self)

    def _revokes_access(self, written: Collection[str] | None) -> bool:
        if self._state.adding or (written is not None and {"password", "is_active"}.isdisjoint(written)):
            return False
        stored = User.objects.filter(pk=self.pk).first() or self
        # Django also rewrites the hash of an unchanged password, when its hasher has been strengthened.
        chosen = vars(self).get("_password") is not None or not self.has_usable_password()
        return (chosen and stored.password != self.password) or (stored.is_active and not self.is_active)

    def validate_unique(self, exclude: Collection[str] | None = None) -> None:
        super().validate_unique(exclude)
        if "username" not in (exclude or ()) and User.objects.named(self.username).exclude(pk=self.pk).exists():
            raise ValidationError({"username": self.unique_error_message(User, ("username",))})


class Guest(models.Model):
    """One browser, known by a cookie. Signing in ties it, and so its games, to an account."""

    token_hash = models.CharField(max_length=64, unique=True)
    user = models.ForeignKey(User, null=True, blank=True, on_delete=models.CASCADE, related_name="guests")
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"guest {self.pk}"
