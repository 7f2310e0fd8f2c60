"""What accounts need from higher apps."""

from collections.abc import Collection
from typing import Protocol

from cards.toolkit.ports import Port
from games.accounts.models import Guest, User


class Subscriptions(Protocol):
    def silence_devices(self, guests: Collection[Guest]) -> None:
        """These devices are signed out."""


class Letters(Protocol):
    def count_reset_as_answer(self, user: User) -> None:
        """Someone has followed the link to a new password."""


subscriptions: Port[Subscriptions] = Port(Subscriptions)
letters: Port[Letters] = Port(Letters)
