"""An event's views get a Visit and the Event. One that may not be seen looks like one that does not exist."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from cards.toolkit.endpoints import NEVER, Gate
from cards.toolkit.refusals import Refusal, Unknown
from games.clubs.access import Visit, one_of
from games.clubs.models import Event


class EventGate(Gate):
    def __init__(self, allows: Callable[[Visit, Event], bool]) -> None:
        super().__init__(cache=NEVER, short_code="")
        self.allows = allows

    def admit(self, request: HttpRequest, arguments: dict[str, Any]) -> tuple[Visit, Event] | HttpResponse:
        events = Event.objects.filter(club__slug=arguments.pop("slug")).select_related("club", "title")
        try:
            event = one_of(events, arguments.pop("event"))
            visit = Visit(request, event.club)
            if self.allows(visit, event):
                return visit, event
            if visit.takes_part or (visit.may_see(event) and request.user.is_authenticated):
                raise PermissionDenied(_("Vous ne pouvez pas faire cela dans cet événement."))
        except Http404:
            pass
        if not request.user.is_authenticated:
            return redirect_to_login(request.get_full_path())
        raise Http404

    def refused(self, admitted: tuple[Any, ...], refusal: Refusal) -> HttpResponse:
        visit, event = admitted
        messages.error(visit.request, str(refusal))
        is_gone = isinstance(refusal, Unknown) and not Event.objects.filter(pk=event.pk).exists()
        return redirect(visit.home if is_gone else event)


AUDIENCE = EventGate(Visit.may_see)
ROOM = EventGate(Visit.may_watch)
PARTICIPANTS = EventGate(lambda visit, _event: visit.takes_part)
RUNNERS = EventGate(Visit.may_run)
PLANNERS = EventGate(lambda visit, _event: visit.organises)
