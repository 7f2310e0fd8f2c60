from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import timedelta
from functools import cached_property
from typing import Any

from django.utils import timezone

from games.clubs.models import Club, Season, Title
from games.clubs.rules.book import Counting, Tally, league_ranks
from games.clubs.rules.points import POINT
from games.clubs.rules.ratings import SETTLED_SIGMA, Skill
from games.clubs.selectors.books import Scope, book_of

FINAL_FORMAT = 1
RATED_ON_PAGE = 6
STORED = ("player", "rank", "plays", "wins", "points", "form", "rating", "details", "best")


@dataclass(frozen=True)
class View:
    """What a table of standings covers: one season or all time, and all its games or one."""

    club: Club
    season: Season | None = None
    title: Title | None = None

    @cached_property
    def league_titles(self) -> tuple[int, ...]:
        return tuple(sorted(self.season.league.titles.values_list("pk", flat=True))) if self.season else ()

    @cached_property
    def points_scope(self) -> Scope:
        scope = Scope(self.club.pk, (self.title.pk,) if self.title else self.league_titles)
        if not (season := self.season):
            return scope
        counting = Counting(season.scale, season.best_of, rated=False)
        return replace(scope, since=season.first_day, until=season.last_day + timedelta(1), counting=counting)

    @property
    def rating_scope(self) -> Scope:
        """Skill does not start afresh in September: a season shows the ratings as they stood at its end."""
        return Scope(self.club.pk, self.points_scope.titles, until=self.points_scope.until)

    @property
    def query(self) -> str:
        return f"saison={self.season.pk if self.season else 'toutes'}" + (f"&jeu={self.title.pk}" if self.title else "")

    @property
    def is_frozen(self) -> bool:
        return bool(self.season and self.season.is_closed and not self.title)


@dataclass
class Row:
    player: int
    rank: int | None
    plays: int
    wins: int
    points: float
    form: Sequence[str]
    rating: float | None
    details: dict[str, list[int]]
    name: str = ""
    game_ratings: list[tuple[Title, float | None]] = field(default_factory=list)
    best: Sequence[int] = ()  # the results that count, in a season that counts only the best
    # Pages show no figure for such a rating.
    is_provisional: bool = False
    provisional_titles: list[Title] = field(default_factory=list)

    def average(self, detail: str) -> float | None:
        total, count = self.details.get(detail, (0, 0))
        return total / count if count else None

    def total(self, detail: str) -> int | None:
        return self.details[detail][0] if detail in self.details else None

    def summary(self) -> dict[str, Any]:
        """As the command and the API give it."""
        rating = round(Skill().rating if self.rating is None else self.rating, 6)
        return {"player": self.name, "plays": self.plays, "wins": self.wins, "points": self.points, "rating": rating}


def standings(view: View) -> list[Row]:
    """Best first, then those who have played too little. A closed season gives what it was closed with."""
    if view.season and view.is_frozen:
        return _named(view.club, _final_rows(view, view.season))
    return live_standings(view)


def live_standings(view: View) -> list[Row]:
    book = book_of(view.points_scope)
    skills = book_of(view.rating_scope).skills if view.season else book.skills
    ranks = league_ranks(book.tallies, minimum_plays=view.season.minimum_plays if view.season else 0)
    rows = []
    for player, tally in book.tallies.items():
        rating = skills[player].rating if player in skills else None
        is_provisional = player in skills and skills[player].is_provisional
        figures = (tally.plays, tally.wins, tally.points / POINT, tally.form, rating, tally.details)
        rows.append(Row(player, ranks.get(player), *figures, best=tally.best, is_provisional=is_provisional))
    return _named(view.club, rows)


def titles_played(view: View) -> list[Title]:
    """The games of a view's season, the most played first."""
    counts = book_of(View(view.club, view.season).points_scope).titles
    played = (title for title in view.club.titles.all() if title.pk in counts)
    return sorted(played, key=lambda title: -counts[title.pk])


def add_game_ratings(view: View, rows: Sequence[Row], titles: Sequence[Title]) -> None:
    for title in titles:
        skills = book_of(replace(view.rating_scope, titles=(title.pk,))).skills
        for row in rows:
            row.game_ratings.append((title, skills[row.player].rating if row.player in skills else None))
            if skills.get(row.player, Skill()).is_provisional:
                row.provisional_titles.append(title)


def rated_titles(view: View) -> list[Title]:
    """The games that get a column of ratings on the page."""
    played = [] if view.title else titles_played(view)
    return played[:RATED_ON_PAGE] if len(played) > 1 else []


def add_up_in_advance(club: Club) -> None:
    """What the all-time page needs, so that its first reader does not wait."""
    add_game_ratings(View(club), [], rated_titles(View(club)))


def as_final(rows: Sequence[Row]) -> dict[str, Any]:
    return {"format": FINAL_FORMAT, "rows": [{name: getattr(row, name) for name in STORED} for row in rows]}


def changed_since_closing(view: View) -> bool:
    def figures(rows: Sequence[Row]) -> list[tuple[Any, ...]]:
        return [(row.player, row.rank, row.plays, row.points) for row in rows]

    return view.is_frozen and figures(standings(view)) != figures(live_standings(view))


def current_season(club: Club) -> Season | None:
    """Of the club's oldest league that has one under way."""
    today = timezone.localdate()
    seasons = Season.objects.filter(league__club=club, first_day__lte=today, last_day__gte=today)
    return seasons.select_related("league").order_by("league").first()


def default_view(club: Club) -> View:
    """The season under way, once it has a result: a history that was just imported must not look empty."""
    view = View(club, current_season(club))
    return view if view.points_scope.plays().exists() or not Scope(club.pk).plays().exists() else View(club)


def _final_rows(view: View, season: Season) -> list[Row]:
    """Names merged since the closing make one row. Ratings do not add up: such a row's is computed again."""
    stored: dict[int, list[Row]] = {}
    for row in season.final["rows"]:
        stored.setdefault(row["player"], []).append(Row(**row))
    rows = {player: parts[0] for player, parts in stored.items()}
    merged = [player for player, parts in stored.items() if len(parts) > 1]
    if merged:
        live = book_of(view.points_scope).tallies
        rows |= {player: _added_up(stored[player], live.get(player, Tally()), season.best_of) for player in merged}
        tallies = {player: Tally(row.plays, row.wins, round(row.points * POINT)) for player, row in rows.items()}
        ranks = league_ranks(tallies, minimum_plays=season.minimum_plays)
        for player, row in rows.items():
            row.rank = ranks.get(player)
    skills = book_of(view.rating_scope).skills
    # An upgrade sets "live_ratings" where the stored ones are wrong.
    for player in list(rows) if season.final.get("live_ratings") else merged:
        rows[player].rating = skills[player].rating if player in skills else None
    for player, row in rows.items():
        row.is_provisional = skills.get(player, Skill()).sigma > SETTLED_SIGMA or (row.rating or 0) < 0
    return list(rows.values())


def _added_up(parts: Sequence[Row], live: Tally, best_of: int) -> Row:
    plays, wins = sum(part.plays for part in parts), sum(part.wins for part in parts)
    points = sum(round(part.points * POINT) for part in parts)
    if best_of and plays > best_of:
        best = sorted((result for part in parts for result in part.best), reverse=True)
        points = sum(best[:best_of]) if all(part.best for part in parts) else live.points
    details: dict[str, list[int]] = {}
    for name, figures in (pair for part in parts for pair in part.details.items()):
        details[name] = [a + b for a, b in zip(details.get(name, (0, 0)), figures, strict=True)]
    form = live.form if (live.plays, live.wins) == (plays, wins) else max(parts, key=lambda part: part.plays).form
    return Row(parts[0].player, None, plays, wins, points / POINT, form, None, details)


def _named(club: Club, rows: list[Row]) -> list[Row]:
    players = {pk: (key, name) for pk, key, name in club.players.values_list("pk", "key", "name")}
    known = [row for row in rows if row.player in players]
    for row in known:
        row.name = players[row.player][1]
    return sorted(known, key=lambda row: (row.rank is None, -row.points, -row.wins, players[row.player]))
