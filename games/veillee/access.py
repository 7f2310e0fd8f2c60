"""What a veillée's host may do and see."""

from django.utils.translation import gettext as _

from cards.toolkit.refusals import Forbidden
from games.models import Seat
from games.tables.table import Table
from games.tables.viewer import Viewer
from games.writing.models import Text


def require_host(table: Table, seat_id: int) -> None:
    seat = table.seat(seat_id)
    if not seat.is_host or seat.is_gone:
        raise Forbidden(_("Seul l’hôte de la table peut faire cela."))


def may_review(seat: Seat | None) -> bool:
    """Reading first shows who wrote what, which nobody who votes may know."""
    return bool(seat and seat.is_host and not seat.plays and not seat.is_gone)


def may_see_photo(viewer: Viewer, text: Text) -> bool:
    """Its name cannot be guessed, and is given only with the text, also to the shared screen, which has no seat."""
    return not text.hidden or may_review(viewer.host) or text.seat_id in {seat.pk for seat in viewer.seats}
