from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from cards.toolkit.submissions import creates
from games.clubs import questions
from games.clubs.access import READ_WRITE, WRITE, Level, Visit, club_page, one_of
from games.clubs.forms.fields import posted, saving
from games.clubs.forms.leagues import LeagueForm, SeasonForm
from games.clubs.models import Season
from games.clubs.services import leagues


@club_page(Level.ORGANISER)
def listing(visit: Visit) -> HttpResponse:
    return visit.render("leagues", leagues=visit.club.leagues.prefetch_related("seasons", "titles"))


@creates
@club_page(Level.ORGANISER, READ_WRITE)
def edit_league(visit: Visit, pk: int | None = None) -> HttpResponse:
    league = None if pk is None else one_of(visit.club.leagues.all(), pk)
    if league and "delete" in visit.request.POST:
        if visit.must_ask:
            return visit.ask(questions.deleting(league))
        league.delete()
        return visit.done(_("La ligue est supprimée. Ses parties restent au club."), "leagues")
    form = LeagueForm(posted(visit.request), visit.club, league)
    if form.is_valid():
        with saving(form):
            if league:
                leagues.edit_league(league=league, **form.cleaned_data)
            else:
                leagues.create_league(club=visit.club, **form.cleaned_data)
            return visit.done(_("La ligue est enregistrée."), "leagues")
    return visit.render("edit_league", form=form, league=league, deleting=league and questions.deleting(league))


@creates
@club_page(Level.ORGANISER, READ_WRITE)
def new_season(visit: Visit, pk: int) -> HttpResponse:
    return _season_page(visit, leagues.next_season(one_of(visit.club.leagues.all(), pk)))


@club_page(Level.ORGANISER, READ_WRITE)
def edit_season(visit: Visit, pk: int) -> HttpResponse:
    season = one_of(visit.seasons(), pk)
    if "delete" in visit.request.POST and not season.is_closed:
        if visit.must_ask:
            return visit.ask(questions.deleting(season))
        season.delete()
        return visit.done(_("La saison est supprimée. Ses parties restent au club."), "leagues")
    return _season_page(visit, season)


@club_page(Level.ORGANISER, WRITE)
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
