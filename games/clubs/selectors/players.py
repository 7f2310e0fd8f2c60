"""One player's record."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from django.db.models import Max, Min

from games.clubs.models import Player, Title
from games.clubs.rules.points import points_for
from games.clubs.rules.results import Line, Result
from games.clubs.selectors.books import Scope, book_of, rating_trail, results_in_order
from games.clubs.selectors.plays import Shown, show, with_seats
from games.clubs.selectors.standings import View

MOST_GAMES = 12


class Duel(NamedTuple):
    opponent: Player
    ahead: int
    tied: int
    behind: int


class GameRecord(NamedTuple):
    title: Title
    plays: int
    wins: int
    rating: float | None
    best_score: float | None
    best_play: int | None
    is_provisional: bool = False


@dataclass
class Record:
    """Over the view's plays or, with `for_rating`, over all those that made its rating."""

    view: View
    player: Player
    for_rating: bool = False

    @cached_property
    def scope(self) -> Scope:
        return self.view.rating_scope if self.for_rating else self.view.points_scope

    @cached_property
    def results(self) -> list[tuple[Result, Line]]:
        found = results_in_order(self.scope.club, self.scope.plays().filter(participations__player=self.player))
        return [(result, line) for result in found for line in result.lines if line.player == self.player.pk]

    @cached_property
    def trail(self) -> dict[int, float]:
        return rating_trail(self.view.rating_scope, self.player.pk)

    @cached_property
    def is_provisional(self) -> bool:
        skill = book_of(self.view.rating_scope).skills.get(self.player.pk)
        return skill is None or skill.is_provisional

    @cached_property
    def dropped(self) -> set[int]:
        """The plays left out of a season that counts only the best. Of equals, the earlier count."""
        counting = self.scope.counting
        ranked = sorted(self.results, key=lambda pair: -points_for(pair[0], pair[1], counting.scale))
        return {result.id for result, _line in ranked[counting.best_of :]} if counting.best_of else set()

    @cached_property
    def earnings(self) -> Counter[str]:
        """What the points that count were earned by, and the points of each part."""
        scale, parts = self.scope.counting.scale, Counter[str]()
        for result, line in self.results:
            if result.is_contest and result.id not in self.dropped:
                places = [opponent.place for opponent in result.opponents_of(line)]
                beaten = sum(place > line.place for place in places)
                parts.update(
                    plays=1, beaten=beaten, tied=places.count(line.place), total=points_for(result, line, scale)
                )
        parts["for_plays"], parts["for_beaten"] = parts["plays"] * scale.per_play, parts["beaten"] * scale.per_beaten
        parts["for_tied"] = parts["tied"] * scale.per_tied
        parts["for_places"] = parts["total"] - parts["for_plays"] - parts["for_beaten"] - parts["for_tied"]
        return parts

    @cached_property
    def curve(self) -> list[tuple[date, float]]:
        return [(result.day, self.trail[result.id]) for result, _line in self.results if result.id in self.trail]

    @property
    def peak(self) -> tuple[date, float] | None:
        return max(self.curve, key=lambda point: point[1], default=None)

    @property
    def longest_streak(self) -> int:
        return max((len(list(run)) for won, run in groupby(line.won for _r, line in self.results) if won), default=0)

    @cached_property
    def duels(self) -> list[Duel]:
        counts: dict[int, list[int]] = defaultdict(lambda: [0, 0, 0])
        for result, line in self.results:
            for other in result.opponents_of(line) if result.is_contest else ():
                if other.player:
                    counts[other.player][(other.place <= line.place) + (other.place < line.place)] += 1
        met = [Duel(player, *counts[player.pk]) for player in self.view.club.players.all() if player.pk in counts]
        return sorted(met, key=lambda duel: -(duel.ahead + duel.tied + duel.behind))

    @cached_property
    def games(self) -> list[GameRecord]:
        plays = Counter(result.title for result, _line in self.results)
        wins = Counter(result.title for result, line in self.results if line.won)
        seats = self.player.participations.filter(play__in=self.scope.plays()).order_by()
        extremes = seats.values_list("play__title").annotate(low=Min("score"), high=Max("score"))
        scores = {title: (low, high) for title, low, high in extremes}
        played = sorted((t for t in self.view.club.titles.all() if t.pk in plays), key=lambda t: -plays[t.pk])
        records = []
        for title in played[:MOST_GAMES]:
            skill = book_of(replace(self.view.rating_scope, titles=(title.pk,))).skills.get(self.player.pk)
            best = scores.get(title.pk, (None, None))[not title.lowest_wins]
            where = seats.filter(play__title=title, score=best).order_by("play__day").values_list("play", flat=True)
            best_play = None if best is None else where.first()
            figures = (plays[title.pk], wins[title.pk], skill.rating if skill else None, best, best_play)
            records.append(GameRecord(title, *figures, is_provisional=bool(skill and skill.is_provisional)))
        return records

    def play_ids(self, *, only_wins: bool = False, against: Player | None = None) -> list[int]:
        """Newest first."""
        return [
            result.id
            for result, line in reversed(self.results)
            if (line.won or not only_wins)
            and (result.is_contest or not (self.for_rating or against))
            and (not against or any(other.player == against.pk for other in result.opponents_of(line)))
        ]

    def shown(self, ids: Sequence[int]) -> list[Shown]:
        plays = with_seats(self.view.club.plays.all()).in_bulk(ids)
        before = dict(zip(self.trail, [0, *self.trail.values()], strict=False))
        found = [show(plays[pk], self.scope.counting.scale) for pk in ids if pk in plays]
        for shown in found:
            pk = shown.play.pk
            shown.own = next((sitter for sitter in shown.sitters if sitter.seat.player_id == self.player.pk), None)
            shown.is_dropped = pk in self.dropped
            if pk in self.trail:
                shown.rating, shown.rating_change = self.trail[pk], self.trail[pk] - before[pk]
        return found
