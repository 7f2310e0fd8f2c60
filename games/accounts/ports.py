"""What accounts need from above their models."""

from collections.abc import Collection
from typing import TYPE_CHECKING, Protocol

from cards.toolkit.ports import Port

if TYPE_CHECKING:
    from games.accounts.models import Guest, User


class Devices(Protocol):
    def forget_other_devices(self, user: "User") -> None:
        """The account has a new password, or has been deactivated."""


class Subscriptions(Protocol):
    def silence_devices(self, guests: "Collection[Guest]") -> None:
        """These devices are signed out."""


class Letters(Protocol):
    def count_reset_as_answer(self, user: "User") -> None:
        """Someone has followed the link to a new password."""


devices: Port[Devices] = Port(Devices)
subscriptions: Port[Subscriptions] = Port(Subscriptions)
letters: Port[Letters] = Port(Letters)
