from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from cards.toolkit.endpoints import FORM, READ, WRITE, endpoint
from cards.toolkit.forms import posted, saving
from games.clubs import questions
from games.clubs.access import Visit, one_of
from games.clubs.forms.leagues import LeagueForm, SeasonForm
from games.clubs.models import League, Season
from games.clubs.services import leagues
from games.clubs.views.gates import ORGANISERS


@endpoint(READ, ORGANISERS)
def listing(visit: Visit) -> HttpResponse:
    return visit.render("leagues", leagues=visit.club.leagues.prefetch_related("seasons", "titles"))


@endpoint(FORM, ORGANISERS, creates=True, limit="creations")
def new_league(visit: Visit) -> HttpResponse:
    return _league_page(visit, None)


@endpoint(FORM, ORGANISERS)
def edit_league(visit: Visit, pk: int) -> HttpResponse:
    league = one_of(visit.club.leagues.all(), pk)
    if "delete" in visit.request.POST:
        if visit.must_ask:
            return visit.ask(questions.deleting(league))
        leagues.delete_league(league=league)
        return visit.done(_("La ligue est supprimée. Ses parties restent au club."), "leagues")
    return _league_page(visit, league)


def _league_page(visit: Visit, league: League | None) -> HttpResponse:
    form = LeagueForm(posted(visit.request), visit.club, league)
    if form.is_valid():
        with saving(form):
            if league:
                leagues.edit_league(league=league, **form.cleaned_data)
            else:
                leagues.create_league(club=visit.club, **form.cleaned_data)
            return visit.done(_("La ligue est enregistrée."), "leagues")
    return visit.render("edit_league", form=form, league=league, deleting=league and questions.deleting(league))


@endpoint(FORM, ORGANISERS, creates=True, limit="additions")
def new_season(visit: Visit, pk: int) -> HttpResponse:
    return _season_page(visit, leagues.next_season(one_of(visit.club.leagues.all(), pk)))


@endpoint(FORM, ORGANISERS)
def edit_season(visit: Visit, pk: int) -> HttpResponse:
    season = one_of(visit.seasons(), pk)
    if "delete" in visit.request.POST and not season.is_closed:
        if visit.must_ask:
            return visit.ask(questions.deleting(season))
        leagues.delete_season(season=season)
        return visit.done(_("La saison est supprimée. Ses parties restent au club."), "leagues")
    return _season_page(visit, season)


@endpoint(WRITE, ORGANISERS)
def close_or_reopen(visit: Visit, pk: int) -> HttpResponse:
    season = one_of(visit.seasons(), pk)
    if visit.must_ask:
        return visit.ask(questions.reopening(season), "leagues")
    change = leagues.reopen_season if "reopen" in visit.request.POST else leagues.close_season
    change(season=season, by=visit.user)
    return redirect(f"{visit.club.url('standings')}?saison={season.pk}")


def _season_page(visit: Visit, season: Season) -> HttpResponse:
    form = SeasonForm(posted(visit.request), season)
    if form.is_valid():
        with saving(form):
            leagues.save_season(season=form.fill(season), by=visit.user)
            return visit.done(_("La saison est enregistrée."), "leagues")
    return visit.render("edit_season", form=form, season=season, deleting=questions.deleting(season))
