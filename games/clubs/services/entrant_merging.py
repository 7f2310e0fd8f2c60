"""What merging two players, and parting them again, does to events."""

from typing import Any

from django.utils.translation import gettext as _

from cards.toolkit.refusals import Conflict
from games.clubs.models import Entrant, EventKind, Objection, Player, Presence

Undo = dict[str, Any]
SETS = ("byes", "forfeited_tables")
KEENEST_FIRST = [Presence.PRESENT, Presence.LEFT, Presence.SIGNED_UP]


def require_no_common_tournament(kept: Player, merged: Player) -> None:
    """Once rounds are drawn, they would have two seats in each."""
    drawn = Entrant.objects.filter(number__gt=0, event__rounds__isnull=False).exclude(event__kind=EventKind.NIGHT)
    if both := drawn.filter(player=kept, event__in=drawn.filter(player=merged).values("event")).first():
        reason = _("« %(one)s » et « %(other)s » jouent le même tournoi (%(event)s).")
        raise Conflict(reason % {"one": kept, "other": merged, "event": both.event})


def merge_entries(kept: Player, merged: Player) -> Undo:
    """Where both are entered, the entry that has gone further stays."""
    undo: Undo = {"entries": [], "replaced": []}
    own = {entrant.event_id: entrant for entrant in kept.entrants.all()}
    for entrant in merged.entrants.all():
        undo["entries"].append([entrant.event_id, entrant.presence, entrant.number])
        if other := own.get(entrant.event_id):
            undo["replaced"].append([other.event_id, other.presence, other.number])
            entrant = min(other, entrant, key=lambda each: KEENEST_FIRST.index(Presence(each.presence)))
        _enter(kept, entrant.event_id, entrant.presence, entrant.number)
    for name in SETS:
        undo[name] = list(getattr(merged, name).values_list("pk", flat=True))
        getattr(kept, name).add(*undo[name])
    _rename_in_objections(merged, kept, Objection.objects.filter(table__players=merged))
    return undo


def part_entries(kept: Player, back: Player, undo: Undo) -> None:
    """After `back` has its seats again."""
    for event, presence, number in undo["entries"]:
        if kept.entrants.filter(event=event).delete()[0]:
            _enter(back, event, presence, number)
    for event, presence, number in undo["replaced"]:
        if back.entrants.filter(event=event).exists():
            _enter(kept, event, presence, number)
    for name in SETS:
        getattr(back, name).set(getattr(kept, name).filter(pk__in=undo[name]))
        getattr(kept, name).remove(*undo[name])
    _rename_in_objections(kept, back, Objection.objects.filter(table__players=back).exclude(table__players=kept))


def _enter(player: Player, event: int, presence: str, number: int) -> None:
    player.entrants.update_or_create(event_id=event, defaults={"presence": presence, "number": number})


def _rename_in_objections(old: Player, new: Player, objections: Any) -> None:
    for objection in objections:
        objection.rows = [row | {"player": new.pk} if row["player"] == old.pk else row for row in objection.rows]
        objection.by_id = new.pk if objection.by_id == old.pk else objection.by_id
        objection.save()
