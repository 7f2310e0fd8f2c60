"""A club's veillées: the list, starting one, and the weekly schedule."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from cards.toolkit.endpoints import FORM, READ, endpoint
from cards.toolkit.forms import posted, saving
from cards.toolkit.pagination import page_of
from games.accounts.guests import ensure_guest
from games.clubs.access import Visit
from games.clubs.forms.veillees import ScheduleForm, VeilleeForm
from games.clubs.models import WeeklyVeillee
from games.clubs.selectors.veillees import VEILLEE, only_writes, schedule_of, veillees_of
from games.clubs.services import veillees
from games.clubs.views.gates import MEMBERS, ORGANISERS
from games.models import Pace
from games.tables.kinds import KINDS

ON_THE_FRONT_PAGE, ON_A_PAGE = 3, 30
A_TABLEFUL = 8


def front_context(visit: Visit, front: dict[str, Any]) -> dict[str, Any]:
    """For a club that only writes, veillées head the `front` page, and so leave its other lists."""
    club = visit.club
    if not visit.is_member or not only_writes(club):
        return {"only_writes": False}
    return {
        "only_writes": True,
        "veillees": list(veillees_of(club)[:ON_THE_FRONT_PAGE]),
        "schedule": schedule_of(club),
        "kinds": [kind for kind in front["kinds"] if kind.key != VEILLEE],
        "tables": [row for row in front["tables"] if row[0].kind != VEILLEE],
    }


@endpoint(READ, MEMBERS)
def listing(visit: Visit) -> HttpResponse:
    page = page_of(visit.request, veillees_of(visit.club), ON_A_PAGE)
    return visit.render("veillees/list", page=page, veillees=page, schedule=schedule_of(visit.club))


@endpoint(FORM, MEMBERS, creates=True, limit="tables")
def start(visit: Visit) -> HttpResponse:
    """The whole roster writes, but for the host, unless they wrote last time."""
    request, club, kind = visit.request, visit.club, KINDS[VEILLEE]
    last = veillees_of(club).filter(club_table__weekly=False).first()
    wrote = last and last.seats.filter(plays=True, club_link__player__user=visit.user).exists()
    ticked = [player.pk for player in club.players.filter(is_active=True) if wrote or player != visit.player]
    form = VeilleeForm(posted(request), club, ticked, organises=visit.organises, pace=last.pace if last else Pace.LIVE)
    options = kind.options_form(posted(request), request=request)
    if len(ticked) > A_TABLEFUL and not wrote:
        # A class passes devices round, so its teacher says when time is up.
        options.initial = {**options.initial, "live_hourglass": 0, "live_seconds": 0}
    if form.is_valid() and options.is_valid():
        guest, pace = ensure_guest(request), form.cleaned_data["pace"]
        with saving(form):
            seat = veillees.open_veillee(
                club=club,
                pace=pace,
                options=options.options(pace),
                players=form.chosen(),
                host=visit.player,
                host_name=str(visit.user),
                guest=guest,
                counts=form.cleaned_data.get("counts", False),
                start="later" not in request.POST,
            )
            options.remember(guest)
            return redirect(seat.game)
    return visit.render("veillees/start", form=form, options=options, kind=kind, writers=len(ticked))


@endpoint(FORM, ORGANISERS)
def weekly(visit: Visit) -> HttpResponse:
    schedule = schedule_of(visit.club)
    if visit.request.POST.get("act") == "stop":
        veillees.stop_schedule(club=visit.club)
        return visit.done(_("Plus aucune veillée ne s’ouvrira d’elle-même."), "veillees")
    form = ScheduleForm(posted(visit.request), instance=schedule or WeeklyVeillee(club=visit.club))
    if form.is_valid():
        with saving(form):
            veillees.save_schedule(schedule=form.instance)
            return visit.done(_("La veillée de chaque semaine est programmée."), "veillees")
    return visit.render("veillees/weekly", form=form, schedule=schedule)
