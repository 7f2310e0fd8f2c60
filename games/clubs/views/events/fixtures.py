"""What an organiser does to a season once it is drawn."""

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from cards.toolkit.endpoints import WRITE, endpoint
from cards.toolkit.refusals import Refusal
from games.clubs.access import Visit, one_of
from games.clubs.forms.fixtures import MatchdayForm
from games.clubs.models import Event, EventTable
from games.clubs.services.events import fixtures, matchdays
from games.clubs.views.events.gates import PLANNERS


@endpoint(WRITE, PLANNERS, limit="tables")
def change_matchday(visit: Visit, event: Event) -> HttpResponse:
    """Its date or, given a `table`, a new game for that match."""
    if not event.is_fixtures:
        raise Http404
    if "table" in visit.request.POST:
        table = one_of(EventTable.objects.filter(night__event=event), visit.request.POST["table"])
        matchdays.replay_match(table=table, by=visit.user)
        messages.success(visit.request, _("La table est ouverte."))
        return redirect(table.night)
    if not (form := MatchdayForm(visit.request.POST)).is_valid():
        raise Refusal(_("Indiquez la nouvelle date de cette journée."))
    fixtures.move_matchday(event=event, **form.cleaned_data)
    messages.success(visit.request, _("Le calendrier est à jour."))
    return redirect(event.rounds.get(number=form.cleaned_data["number"]))
