"""What happens to entries when the things around them change."""

from collections.abc import Collection
from typing import Any

from django.db.models import Count
from django.db.models.signals import post_save, pre_delete

from games.accounts.models import Guest, User
from games.livre_dor.access import OFFERED_TO_CLUB, answered_by
from games.livre_dor.models import Audience, Consent, Entry, Hider, Prompt, Shelf, Yearly
from games.livre_dor.services.accounts import erase_traces
from games.livre_dor.services.consenting import changing, refuse, revoke_parent
from games.livre_dor.services.nominating import bond_table, keep_prompt
from games.models import Game, Seat
from games.writing.models import Text
from games.writing.photos import without_own_photo


def connect() -> None:
    pre_delete.connect(outlive_game, sender=Game)
    pre_delete.connect(outlive_shelf, sender=Shelf)
    pre_delete.connect(follow_account, sender=User)
    post_save.connect(follow_host, sender=Text)


def outlive_game(instance: Game, **signal: Any) -> None:
    bond_table(instance)


def outlive_shelf(instance: Shelf, **signal: Any) -> None:
    shelved = Entry.objects.filter(shelf=instance)
    # Only its organisers could withdraw these.
    for entry in shelved.filter(OFFERED_TO_CLUB, on_paper=True).exclude(answered_by(Guest.objects.all())):
        refuse(entry=entry)
    # A refusal outlives the club that recorded it.
    for entry in shelved.filter(yearly=Yearly.REFUSED):
        revoke_parent(entry=entry)
    shelved.update(yearly="")
    shelved.filter(reach=Audience.CLUB).update(reach=Audience.TABLE)
    shelved.filter(audience=Audience.CLUB).update(audience=Audience.TABLE)


def follow_account(instance: User, **signal: Any) -> None:
    """However an account goes, it must leave no entry that its author could no longer withdraw."""
    erase_traces(user=instance)


def erase_name(seat: Seat) -> None:
    """An entry holds a copy of its author's name."""
    for entry in Entry.objects.filter(source__seat=seat, consent__in=[Consent.ASKED, Consent.GIVEN]):
        refuse(entry=entry)
    if seat.is_host or seat.opened_table:
        _erase_own_photos(seat.game)


def _erase_own_photos(game: Game) -> None:
    """Those that its host gave as subjects."""
    for entry in game.entries.filter(prompt__picture__isnull=False, source__round__card__content__uid=""):
        with changing(entry) as current:
            current.prompt = keep_prompt(without_own_photo(entry.prompt.face))
        Prompt.objects.filter(pk=entry.prompt_id, entries=None).delete()


def follow_host(instance: Text, raw: bool, **signal: Any) -> None:
    if instance.hidden and not raw and (entry := Entry.objects.filter(source=instance, hidden="").first()):
        with changing(entry) as current:
            current.hidden = Hider.HOST


def count_by_card(card_ids: Collection[int]) -> dict[int, int]:
    shown = Entry.objects.filter(card__in=card_ids, reach__gte=Audience.TABLE)
    return {card: count for card, count in shown.values_list("card").annotate(Count("pk")) if card}
