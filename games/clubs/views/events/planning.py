"""Announcing an event, changing it, and signing up."""

from django.http import HttpResponse
from django.utils.translation import gettext as _

from cards.toolkit.confirming import Question
from cards.toolkit.endpoints import FORM, WRITE, endpoint
from cards.toolkit.forms import posted, saving
from cards.toolkit.refusals import Refusal
from games.clubs.access import Visit
from games.clubs.forms.events import EditEventForm, EditTournamentForm, EventForm, TournamentForm, form_to_edit
from games.clubs.forms.fixtures import EditFixturesForm, FixturesForm
from games.clubs.models import Event, EventKind
from games.clubs.services.events import entrants, planning
from games.clubs.views.events.gates import PARTICIPANTS, PLANNERS
from games.clubs.views.gates import ORGANISERS

EDIT_FORMS: dict[str, type[EventForm]] = {
    EventKind.NIGHT: EditEventForm,
    EventKind.TOURNAMENT: EditTournamentForm,
    EventKind.FIXTURES: EditFixturesForm,
}


@endpoint(FORM, ORGANISERS, creates=True, limit="creations")
def new_night(visit: Visit) -> HttpResponse:
    return _create(visit, EventKind.NIGHT, EventForm(posted(visit.request), visit.club), _("Prévoir une soirée"))


@endpoint(FORM, ORGANISERS, creates=True, limit="creations")
def new_tournament(visit: Visit) -> HttpResponse:
    form = TournamentForm(posted(visit.request), visit.club)
    return _create(visit, EventKind.TOURNAMENT, form, _("Organiser un tournoi"))


@endpoint(FORM, ORGANISERS, creates=True, limit="creations")
def new_fixtures(visit: Visit) -> HttpResponse:
    form = FixturesForm(posted(visit.request), visit.club)
    return _create(visit, EventKind.FIXTURES, form, _("Lancer un championnat en ligne"))


@endpoint(FORM, PLANNERS)
def edit(visit: Visit, event: Event) -> HttpResponse:
    if visit.request.POST.get("act") == "delete":
        if visit.must_ask:
            return visit.ask(_deleting(event))
        planning.delete_event(event=event)
        return visit.done(_("L’événement est supprimé."), "events")
    form = form_to_edit(posted(visit.request), event, EDIT_FORMS[event.kind])
    if form.is_valid():
        with saving(form):
            planning.edit_event(event=Event.objects.get(pk=event.pk), **form.chosen())
            return visit.done(_("L’événement est à jour."), "event", event.pk)
    return visit.render("events/edit", form=form, event=event, heading=str(event), deleting=_deleting(event))


@endpoint(WRITE, PARTICIPANTS)
def sign_up(visit: Visit, event: Event) -> HttpResponse:
    if not visit.me:
        raise Refusal(_("Choisissez d’abord votre nom de joueur, sur la page du club."))
    if "leave" not in visit.request.POST:
        entrants.sign_up(event=event, player=visit.me)
        return visit.done(_("Votre inscription est enregistrée."), "event", event.pk)
    entrants.leave(event=event, player=visit.me)
    return visit.done(_("Votre inscription est retirée."), "event", event.pk)


def _create(visit: Visit, kind: str, form: EventForm, heading: str) -> HttpResponse:
    if form.is_valid():
        with saving(form):
            event = planning.create_event(club=visit.club, kind=kind, **form.chosen())
            return visit.done(_("Les inscriptions sont ouvertes."), "event", event.pk)
    return visit.render("events/edit", form=form, heading=heading)


def _deleting(event: Event) -> Question:
    kept, lost = _("Ses résultats restent au classement du club."), _("Ses résultats disparaissent avec lui.")
    return Question(_("Supprimer cet événement ?"), [kept if event.counts else lost], _("Supprimer"))
