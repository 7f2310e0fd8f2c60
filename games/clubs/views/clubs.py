"""Finding, founding and joining a club, and its front page."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _

from cards.toolkit.confirming import Question
from cards.toolkit.endpoints import FORM, READ, WRITE, endpoint
from cards.toolkit.forms import posted, saving
from games.accounts.models import User
from games.clubs import questions
from games.clubs.access import Visit, visible_clubs
from games.clubs.forms.clubs import FoundingForm, OwnNameForm
from games.clubs.models import Claim, Club
from games.clubs.selectors import plays
from games.clubs.selectors.books import Scope
from games.clubs.selectors.events import tonight
from games.clubs.selectors.standings import default_view, standings
from games.clubs.services import clubs, merging, roster
from games.clubs.views import veillees
from games.clubs.views.gates import MEMBERS, READERS
from games.tables.kinds import KINDS

LATEST_PLAYS, LEADERS, PUBLIC_CLUBS = 4, 5, 100


@endpoint(FORM, creates=True, limit="creations")
def home(request: HttpRequest) -> HttpResponse:
    user = request.user if isinstance(request.user, User) else None
    may_found = bool(user and clubs.may_found(user))
    form = FoundingForm(posted(request), initial={"player": str(user or "")[:60]})
    if form.is_bound and not may_found:
        raise PermissionDenied(_("Vous ne pouvez pas fonder de club sur ce site."))
    if form.is_valid():
        with saving(form):
            club = clubs.found_club(name=form.cleaned_data["name"], founder=user)
            if name := form.cleaned_data["player"]:
                roster.take_name(member=club.members.get(), name=name)
            messages.success(request, _("Votre club est fondé. Il est privé : seuls ses membres le voient."))
            return redirect(club)
    mine = list(Club.objects.filter(members__user=user)) if user else []
    others = visible_clubs(request.user)
    context = {"form": form, "may_found": may_found, "mine": mine}
    return render(
        request, "clubs/home.html", context | {"others": others.exclude(pk__in=[c.pk for c in mine])[:PUBLIC_CLUBS]}
    )


@endpoint(READ, READERS)
def front(visit: Visit) -> HttpResponse:
    club, view = visit.club, default_view(visit.club)
    rows = standings(view)
    latest = plays.with_seats(plays.newest_first(Scope(club.pk).plays()))[:LATEST_PLAYS]
    context = {
        "view": view,
        "rows": [row for n, row in enumerate(rows) if n < LEADERS or (visit.player and row.player == visit.player.pk)],
        "latest": [plays.show(play) for play in latest],
    }
    if visit.is_member:
        context |= {
            "kinds": KINDS.values(),
            "tables": [
                (game, KINDS[game.kind].title, [seat for seat in game.seats.all() if seat.plays and not seat.is_gone])
                for game in plays.tables_in_progress(club)[:20]
            ],
            "sheets": plays.sheets_in_progress(club)[:20],
            "night": tonight(club),
            "own_claim": Claim.objects.filter(member=visit.member).first(),
            "claims": Claim.objects.filter(member__club=club).select_related("member__user", "player"),
            "leaving": visit.member and questions.leaving(visit.member),
            "is_new": not latest and club.members.count() <= 1,
        }
    context |= veillees.front_context(visit, context)
    return visit.render("club", **context)


@endpoint(FORM)
def join(request: HttpRequest, slug: str, key: str) -> HttpResponse:
    club = Club.objects.filter(slug=slug).first()
    if not club or not constant_time_compare(key, club.invitation_key):
        raise PermissionDenied(_("Cette invitation n’est plus valable. Demandez-en une nouvelle à un organisateur."))
    visit = Visit(request, club)
    if visit.member:
        return redirect(club)
    if request.method != "POST" or not request.user.is_authenticated:
        return visit.render("join")
    clubs.join_club(club=club, user=visit.user)
    return visit.done(_("Bienvenue au club !"), "own_name")


@endpoint(FORM, MEMBERS)
def own_name(visit: Visit) -> HttpResponse:
    if visit.member and "dismiss" in visit.request.POST:
        roster.forget_refusal(member=visit.member)
        return redirect(visit.club)
    form = OwnNameForm(posted(visit.request), initial={"name": "" if visit.player else str(visit.user)[:60]})
    if form.is_valid():
        with saving(form):
            if visit.must_ask and (question := _merge_asked_for(visit, form.cleaned_data["name"])):
                return visit.ask(question)
            member = visit.member or clubs.join_club(club=visit.club, user=visit.user)
            taken = roster.take_name(member=member, name=form.cleaned_data["name"])
            if isinstance(taken, Claim):
                return visit.done(_("Votre demande est envoyée aux organisateurs."))
            return visit.done(_("Vous jouez sous le nom de %(name)s.") % {"name": taken})
    return visit.render("own_name", form=form, free=visit.club.players.filter(user=None).order_by("-is_active", "key"))


@endpoint(WRITE, MEMBERS)
def leave(visit: Visit) -> HttpResponse:
    if visit.member and visit.must_ask:
        return visit.ask(questions.leaving(visit.member), "club")
    if visit.member:
        clubs.remove_member(member=visit.member)
    messages.success(visit.request, _("Vous avez quitté le club."))
    return redirect("clubs:home")


def _merge_asked_for(visit: Visit, name: str) -> Question | None:
    """Someone who has a name already, and takes another, brings their results along."""
    wanted = roster.player_called(visit.club, name)
    if not visit.player or (wanted and wanted.user_id):
        return None
    if wanted:
        merging.require_one_person(wanted, visit.player)
    return questions.merging(visit.player, wanted or name)
