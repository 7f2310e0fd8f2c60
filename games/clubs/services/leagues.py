from collections.abc import Collection, Iterable
from datetime import date

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from cards.toolkit.refusals import Conflict, Refusal
from games.accounts.models import User
from games.clubs.models import Action, Club, League, Season, Title
from games.clubs.rules.dates import FIRST_DAY, LAST_DAY
from games.clubs.rules.seasons import Span, same_span_around, school_year
from games.clubs.selectors.standings import View, as_final, live_standings
from games.clubs.services.locking import lock

RULES = ("per_play", "per_beaten", "per_tied", "by_place", "best_of", "minimum_plays")


@transaction.atomic
def create_league(*, club: Club, name: str, titles: Collection[Title] = (), renews: bool = True) -> League:
    """With no titles, every game counts. Its first season runs from September to June."""
    lock(club)
    league = club.leagues.create(name=name, renews=renews)
    league.titles.set(titles)
    _season_like(league, None, school_year(timezone.localdate())).save()
    open_seasons_for(club, club.plays.filter(removed="").values_list("title", "day").distinct(), only=league)
    return league


@transaction.atomic
def edit_league(*, league: League, name: str, titles: Collection[Title], renews: bool) -> None:
    league.name, league.renews = name, renews
    league.save()
    league.titles.set(titles)


def next_season(league: League) -> Season:
    """Unsaved: a year after the latest one, with its rules."""
    latest = league.seasons.first()
    return _season_like(league, latest, latest.span.shifted(1) if latest else school_year(timezone.localdate()))


@transaction.atomic
def save_season(*, season: Season, by: User | None = None) -> None:
    club = season.league.club
    lock(club)
    if season.last_day < season.first_day:
        raise Refusal(_("Le dernier jour précède le premier."))
    for other in Season.objects.filter(league=season.league):
        if other == season and other.is_closed:
            raise Conflict(_("Cette saison est close. Rouvrez-la pour la modifier."))
        if other != season and other.span.overlaps(season.span):
            raise Conflict(_("Ces dates chevauchent celles de la saison %(name)s.") % {"name": other.name})
    edited = ("name", "first_day", "last_day", *RULES)
    stored = Season.objects.filter(pk=season.pk).values(*edited).first()
    if stored and stored != {name: getattr(season, name) for name in edited}:
        club.changes.create(action=Action.RULES, by=by, note=str(season))
    season.save()


def close_season(*, season: Season, by: User | None = None) -> None:
    view = View(season.league.club, season)
    # Counted once before taking the lock, so that the count that matters finds its checkpoints ready.
    live_standings(view)
    with transaction.atomic():
        lock(view.club)
        season.refresh_from_db()
        if not season.is_closed:
            season.final = as_final(live_standings(View(view.club, season)))
            season.save()
            view.club.changes.create(action=Action.CLOSED, by=by, note=str(season))


@transaction.atomic
def reopen_season(*, season: Season, by: User | None = None) -> None:
    if season.is_closed:
        season.final = None
        season.save()
        season.league.club.changes.create(action=Action.REOPENED, by=by, note=str(season))


def open_seasons_for(club: Club, played: Iterable[tuple[int, date]], *, only: League | None = None) -> None:
    """A league that renews itself gains a season for each (game, day) that falls in a year it does not have."""
    played = set(played)
    for league in [only] if only else club.leagues.prefetch_related("seasons", "titles"):
        seasons, titles = list(league.seasons.all()), {title.pk for title in league.titles.all()}
        if not league.renews or not seasons:
            continue
        for day in sorted({day for title, day in played if not titles or title in titles}):
            span = same_span_around(seasons[0].span, day) if FIRST_DAY <= day <= LAST_DAY else None
            if span and not any(span.overlaps(season.span) for season in seasons):
                seasons.append(_season_like(league, seasons[0], span))
                seasons[-1].save()


def delete_league(*, league: League) -> None:
    """With its seasons. Its plays stay with the club."""
    league.delete()


def delete_season(*, season: Season) -> None:
    """Its plays stay with the club."""
    season.delete()


def _season_like(league: League, model: Season | None, span: Span) -> Season:
    rules = {name: getattr(model, name) for name in RULES} if model else {}
    return Season(league=league, name=span.name, first_day=span.first, last_day=span.last, **rules)
