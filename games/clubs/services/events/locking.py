from django.utils.translation import gettext as _

from cards.toolkit.refusals import Unknown
from games.clubs.models import Event, EventTable
from games.clubs.selectors.events import Progress, TableState, table_state
from games.clubs.services.locking import lock


def lock_event(event: Event) -> Progress:
    """The event as it stands, once its club's writers have been made to wait."""
    club = event.club
    lock(club)
    try:
        event.refresh_from_db()
    except Event.DoesNotExist as error:
        raise Unknown(_("Cet événement n’existe plus.")) from error
    event.club = club
    return Progress(event)


def lock_table(table: EventTable) -> TableState:
    lock(table.night.club)
    try:
        return table_state(table)
    except EventTable.DoesNotExist as error:
        raise Unknown(_("Cette table n’existe plus : le tour a été refait.")) from error
