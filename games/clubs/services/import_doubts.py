"""What looks wrong in a history. Only a person can tell, so this only warns."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date, timedelta
from itertools import pairwise
from statistics import median

from django.utils import timezone
from django.utils.translation import gettext as _

from games.clubs.imports.history import FilePlay, History
from games.clubs.models import Source
from games.clubs.services.import_planning import Plan, players_in

LONG_SILENCE = timedelta(days=3 * 365)
ENOUGH_PLAYS, ENOUGH_SCORES = 3, 8


def doubts(history: History, plan: Plan) -> dict[str, list[str]]:
    """By the key of each play that would be written."""
    sizes: dict[str, list[int]] = defaultdict(list)
    scores: dict[str, list[float]] = defaultdict(list)
    for play in history.plays:
        sizes[plan.titles[play.title].key].append(len(play.seats))
        scores[plan.titles[play.title].key] += [abs(end.score) for _name, end in play.seats if end.score]
    if plan.club and any(len(each) < ENOUGH_PLAYS for each in sizes.values()):
        keys = dict(plan.club.titles.values_list("pk", "key"))
        for held in plan.held.values():
            sizes[keys[held.title]].append(len(held.seats))
    everywhere = [size for each in sizes.values() for size in each]
    fallback = median(everywhere) if len(everywhere) >= ENOUGH_PLAYS else None
    usual_sizes = {key: median(each) if len(each) >= ENOUGH_PLAYS else fallback for key, each in sizes.items()}
    usual_scores = {key: median(each) for key, each in scores.items() if len(each) >= ENOUGH_SCORES}
    today, (first, last) = timezone.localdate(), _usual_span(sorted(play.day for play in history.plays))
    found = {}
    for play in plan.written:
        key = plan.titles[play.title].key
        said = list(_odd_figures(play, usual_sizes[key], usual_scores.get(key)))
        if play.day > today + timedelta(days=1):
            said.insert(0, _("date dans le futur"))
        elif not first <= play.day <= last:
            said.insert(0, _("date très éloignée des autres"))
        if said:
            found[play.key] = said
    for pk, play in plan.updated.items():
        before = {player for player, _end in plan.held[pk].seats if player} if pk in plan.held else set()
        if before and before.isdisjoint(plan.players[name].pk for name in players_in([play])):
            found.setdefault(play.key, []).append(_("remplace une partie qui avait d’autres joueurs"))
    return found


def _usual_span(days: list[date]) -> tuple[date, date]:
    """Without the few days, at either end, that years of silence part from the rest."""
    first, last, few = date.min, date.max, max(1, len(days) // 10)
    for place, (day, following) in enumerate(pairwise(days), 1):
        if following - day > LONG_SILENCE and len(days) >= ENOUGH_PLAYS:
            first = following if place <= few else first
            last = min(last, day) if len(days) - place <= few else last
    return first, last


def _odd_figures(play: FilePlay, size: float | None, score: float | None) -> Iterator[str]:
    if size and len(play.seats) >= max(2 * size, size + 3):
        yield _("%(count)d joueurs, contre %(usual)d d’habitude") % {"count": len(play.seats), "usual": round(size)}
    elif size and len(play.seats) == 1 and size >= 2:
        yield _("un seul joueur")
    if score and (largest := max(abs(end.score or 0) for _name, end in play.seats)) >= 8 * max(score, 10):
        yield _("un score de %(score)g, contre %(usual)g d’habitude") % {"score": largest, "usual": round(score)}


def lookalike_notes(plan: Plan) -> list[str]:
    """A game played on the site may also have been typed into the file."""
    gone = {*plan.matched, *plan.updated, *plan.withdrawn}
    known = {
        (held.day, held.title, frozenset(player for player, _end in held.seats if player))
        for held in plan.held.values()
        if held.pk not in gone
    }
    alike = [
        str(play)
        for play in plan.created
        if (play.day, plan.titles[play.title].pk, frozenset(plan.players[n].pk for n in players_in([play]))) in known
    ]
    note = _(
        "Le club a déjà une partie du même jour, au même jeu, avec les mêmes joueurs (%(count)d) : %(plays)s. "
        "Si c’est la même, elle comptera deux fois."
    )
    return [note % {"count": len(alike), "plays": " ; ".join(alike[:10])}] if alike else []


def direction_notes(history: History, plan: Plan) -> list[str]:
    against = set()
    for play in plan.written if history.source == Source.TABLE else ():
        scores = [end.score for _name, end in sorted(play.seats, key=lambda s: s[1].place) if end.score is not None]
        if plan.titles[play.title].lowest_wins and scores and scores[0] > min(scores) and not play.title.lowest_wins:
            against.add(plan.titles[play.title].name)
    note = _(
        "À « %(game)s », le plus petit score gagne, mais ce tableau fait gagner un score plus grand. "
        "Indiquez les places dans une colonne « rang »."
    )
    return [note % {"game": name} for name in sorted(against)]
