"""Seats that are played by picking a name on a shared device, which sits at the table as a watcher."""

from django.utils.translation import gettext as _

from cards.toolkit.refusals import Conflict, Forbidden
from games.accounts.models import Guest
from games.models import Actor, Presence, Seat
from games.tables.services.presence import set_presence
from games.tables.services.seating import add_seat, require_open
from games.tables.services.settling import locked_table
from games.tables.table import Table


def share_device(*, code: str, guest: Guest) -> None:
    with locked_table(code) as table:
        _seat_device(table, guest)


def pick_name(*, code: str, seat_id: int, guest: Guest) -> str:
    """Return the id of the decision that the device may now show."""
    with locked_table(code) as table:
        seat = table.seat(seat_id)
        if not seat.can_be_picked:
            raise Conflict(_("%(name)s joue depuis son propre appareil.") % {"name": seat})
        _seat_device(table, guest)
        set_presence(table, seat, Presence.PRESENT, by=Actor.PLAYER)
        if not (decision := table.decision_of(seat)):
            raise Conflict(_("La table n’attend rien de %(name)s pour l’instant.") % {"name": seat}, code="stale")
        if seat.reserved:
            seat.reserved, seat.by_name, seat.shared_device = False, True, True
            seat.save(update_fields=["reserved", "by_name", "shared_device"])
            table.announce("joined", seat)
        return decision.id


def arrive(seat: Seat, guest: Guest, *, on_own_device: bool) -> bool:
    """A badge or an account has opened its seat. From a device of one's own, nobody else may pick its name any more."""
    if not (seat.reserved or (seat.by_name and on_own_device)):
        return False
    with locked_table(seat.game.code) as table:
        seat = table.seat(seat.pk)
        seat.holders.add(guest)
        was_reserved = seat.reserved and not table.game.finished_at
        seat.reserved, seat.by_name = seat.reserved and not was_reserved, not on_own_device
        seat.shared_device = seat.shared_device and not on_own_device
        seat.save(update_fields=["reserved", "by_name", "shared_device"])
        table.announce("joined" if was_reserved else "refresh", seat)
    return True


def put_paper_away(*, code: str, seat_ids: list[int]) -> None:
    """The seats of one device will type in turn."""
    with locked_table(code) as table:
        if Seat.objects.filter(game=table.game, pk__in=seat_ids, paper=True).update(paper=False):
            table.announce("refresh")


def _seat_device(table: Table, guest: Guest) -> None:
    held = set(guest.seats.filter(game=table.game).values_list("pk", flat=True))
    own = [seat for seat in table.seats if seat.pk in held]
    if own and all(seat.is_removed for seat in own):
        raise Forbidden(_("L’hôte vous a retiré de cette table."))
    if device := next((seat for seat in own if seat.is_device and not seat.is_removed), None):
        set_presence(table, device, Presence.PRESENT, by=Actor.PLAYER)
        return
    require_open(table)
    add_seat(table, name=_("Appareil partagé"), plays=False, guest=guest, by_name=True, shared_device=True)
