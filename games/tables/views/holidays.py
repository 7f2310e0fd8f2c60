"""Proposing a holiday, and answering."""

from django.http import HttpRequest
from django.utils.translation import gettext as _

from cards.toolkit.endpoints import WRITE, endpoint
from cards.toolkit.refusals import Forbidden, Refusal
from games.tables.forms import HolidayForm
from games.tables.services import holidays
from games.tables.viewer import Viewer
from games.tables.views.rendering import AT_TABLE


@endpoint(WRITE, AT_TABLE, lane="games")
def holiday(request: HttpRequest, viewer: Viewer) -> None:
    """A device answers for all who play on it."""
    code, form = viewer.table.game.code, HolidayForm(request.POST)
    if not viewer.players:
        raise Forbidden(_("Seuls les joueurs de la table en décident."))
    if "decline" in request.POST:
        holidays.decline(code=code, seat_id=viewer.players[0].pk)
    elif form.is_valid():
        for seat in viewer.players:
            holidays.agree(code=code, seat_id=seat.pk, **form.cleaned_data)
    else:
        raise Refusal(_("Indiquez le jour de la reprise."))
