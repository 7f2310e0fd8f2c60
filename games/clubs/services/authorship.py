"""Keeping texts with their author: when an organiser names one, a game goes, or a name is merged or erased."""

from typing import Any

from django.db import transaction
from django.db.models import F
from django.utils.translation import gettext as _

from cards.toolkit.refusals import Conflict
from games.clubs.models import Age, Authorship, Player
from games.clubs.selectors.parents import attributable, entries_of
from games.clubs.services.locking import lock
from games.livre_dor.models import Consent, Entry
from games.livre_dor.services.consenting import follow_club, refuse
from games.models import Game


def follow(player: Player) -> None:
    """Each entry holds a copy of what the club knows of its author."""
    follow_club(among=Entry.objects.filter(pk__in=entries_of(player).values("pk")))


@transaction.atomic
def attribute(*, entry: Entry, player: Player) -> None:
    lock(player.club)
    if not attributable(player.club).filter(pk=entry.pk).exists():
        raise Conflict(_("« %(text)s » a déjà son auteur, ou n’est plus offert au club.") % {"text": entry})
    Authorship.objects.update_or_create(entry=entry, defaults={"player": player})
    follow_club(among=Entry.objects.filter(pk=entry.pk))


@transaction.atomic
def disown(*, entry: Entry, player: Player) -> None:
    """Undo `attribute`."""
    lock(player.club)
    player.authorships.filter(entry=entry, from_seat=False).delete()
    follow_club(among=Entry.objects.filter(pk=entry.pk))


def outlive_game(instance: Game, **signal: Any) -> None:
    seated = instance.entries.filter(source__seat__club_link__isnull=False)
    for entry, player in seated.values_list("pk", "source__seat__club_link__player"):
        Authorship.objects.update_or_create(entry_id=entry, defaults={"player_id": player, "from_seat": True})


def merge(kept: Player, merged: Player) -> dict[str, Any]:
    """Once the seats have moved. Return what `part` needs."""
    undo = {
        "entries": list(merged.authorships.values_list("entry", flat=True)),
        "consents": list(merged.consents.values_list("pk", flat=True)),
        "age": merged.age,
        "kept_age": kept.age,
        "link_version": merged.parent_link_version,
        "links_replaced": False,
    }
    merged.authorships.update(player=kept)
    merged.consents.update(player=kept)
    kept.age = Age.CHILD if merged.age == Age.CHILD else kept.age
    kept.save(update_fields=["age"])
    follow(kept)
    return undo


def part(kept: Player, back: Player, undo: dict[str, Any] | None) -> None:
    """Once the seats have moved back. A merge from before authors were known has no `undo`."""
    if undo:
        kept.authorships.filter(entry__in=undo["entries"]).update(player=back)
        kept.consents.filter(pk__in=undo["consents"]).update(player=back)
        kept.consents.filter(given_for=back.pk).update(player=back)
        back.age, back.parent_link_version = undo["age"], undo["link_version"] + undo["links_replaced"]
        back.save(update_fields=["age", "parent_link_version"])
        if undo["age"] == kept.age == Age.CHILD and not kept.consents.exists():
            Player.objects.filter(pk=kept.pk).update(age=undo["kept_age"])
    for player in (kept, back):
        _lift_overruling(player)
        follow(player)


def forget(player: Player) -> None:
    """With their name go their entries, their parents' answers and the links that ask for those."""
    for entry in entries_of(player).filter(consent__in=[Consent.ASKED, Consent.GIVEN]):
        refuse(entry=entry)
    player.authorships.all().delete()
    player.consents.all().delete()
    Player.objects.filter(pk=player.pk).update(age="", parent_link_version=F("parent_link_version") + 1)
    player.refresh_from_db(fields=["age", "parent_link_version"])


def _lift_overruling(player: Player) -> None:
    standing = list(player.consents.filter(overruled=False).values_list("year", flat=True))
    player.consents.exclude(year__in=standing).update(overruled=False)
