from collections.abc import Iterable

from games.accounts.models import Guest
from games.livre_dor.models import Entry, Favourite


def add(*, entry: Entry, guest: Guest) -> None:
    Favourite.objects.get_or_create(entry=entry, guest=guest)


def remove(*, entry: Entry, guests: Iterable[Guest | int]) -> None:
    """From all of a reader's devices."""
    Favourite.objects.filter(entry=entry, guest__in=guests).delete()
