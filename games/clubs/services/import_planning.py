"""Compares a history with what a club already holds. Nothing here writes."""

from collections import defaultdict, deque
from collections.abc import Iterable
from copy import copy
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import count
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.clubs.imports.choices import Choices
from games.clubs.imports.digests import club_mark, table_key
from games.clubs.imports.history import FilePlay, History, Name, Skipped
from games.clubs.models import Club, Player, Removal, Source, Title
from games.clubs.rules.names import name_key
from games.clubs.rules.results import Finish
from games.clubs.selectors.held import Held, held_plays
from games.clubs.services.import_names import Directory, offer_matches
from games.clubs.services.roster import check_roster_size
from games.clubs.services.titles import site_titles

Signature = tuple[tuple[int, int, bool, bool, float, bool], ...]


class Known(NamedTuple):
    pk: int = 0
    fingerprint: str = ""
    removed: str = ""
    label: str = ""


@dataclass
class Plan:
    players: Directory[Player]
    titles: Directory[Title]
    skipped: list[Skipped]
    created: list[FilePlay] = field(default_factory=list)
    updated: dict[int, FilePlay] = field(default_factory=dict)
    unchanged: int = 0
    withdrawn: list[int] = field(default_factory=list)
    club: Club | None = None
    choices: Choices = field(default_factory=Choices)
    as_before: list[FilePlay] = field(default_factory=list)
    matched: set[int] = field(default_factory=set)
    """The club's plays that the file holds."""
    won_low: list[Title] = field(default_factory=list)
    """The club's games that turn out to be won by the lowest score."""

    @property
    def written(self) -> list[FilePlay]:
        return [*self.created, *self.updated.values()]

    @cached_property
    def held(self) -> dict[int, Held]:
        return held_plays(self.club.pk) if self.club else {}

    def new_players(self) -> list[Player]:
        return self.players.new_among(players_in(self.written))

    def new_titles(self) -> list[Title]:
        return [title for title in self.titles.new_among(play.title for play in self.written) if not title.kind]

    def signature(self, play: FilePlay) -> Signature:
        """Equal to that of a held play with the same players and results."""
        return signature_of(((self.players[name].pk or -1) if name else None, end) for name, end in play.seats)

    def leave(self, play: FilePlay) -> None:
        self.unchanged += 1
        self.as_before.append(play)


def signature_of(seats: Iterable[tuple[int | None, Finish]]) -> Signature:
    return tuple(sorted((p or 0, e.place, e.won, e.score is None, e.score or 0, bool(e.team)) for p, e in seats))


def plan_import(club: Club | None, history: History) -> Plan:
    """A play that its file has not changed is left alone, with any correction made here since."""
    plan, roster_size = _with_names(club, history)
    rows = club.plays.filter(source=history.source).values_list("key", *Known._fields) if club else ()
    known = {key: Known(*values) for key, *values in rows}
    plays = _without_own_export(plan, history.plays)
    for play in _with_earlier_keys(plan, plays, known) if history.source == Source.TABLE and known else plays:
        _compare(plan, play, known.get(play.key, Known()))
    if history.is_export:
        _recognise_by_content(plan)
    for index, skipped in enumerate(history.skipped):
        if skipped.key in known and not known[skipped.key].removed and known[skipped.key].pk not in plan.matched:
            plan.withdrawn.append(known[skipped.key].pk)
            plan.matched.add(known[skipped.key].pk)
            reason = _("%(reason)s ; déjà importée, elle cesse de compter") % {"reason": skipped.reason}
            plan.skipped[index] = skipped._replace(reason=reason)
    check_roster_size(roster_size + len(plan.new_players()))
    return plan


def _with_names(club: Club | None, history: History) -> tuple[Plan, int]:
    roster, titles = (list(club.players.all()), list(club.titles.all())) if club else ([], site_titles())
    players, games = dict.fromkeys(players_in(history.plays)), dict.fromkeys(play.title for play in history.plays)
    check_roster_size(len({name.identity for name in players}))
    choices = history.choices.copy()
    same_players = offer_matches("player", roster, [list(players_in([play])) for play in history.plays], choices)
    same_titles = offer_matches("title", titles, [[play.title] for play in history.plays], choices)
    plan = Plan(
        Directory(roster, players, _new_player, apart=True, same=same_players),
        Directory(titles, games, _new_title, apart=False, same=same_titles),
        list(history.skipped),
        club=club,
        choices=choices,
    )
    for name in games:
        title = plan.titles[name]
        # Only when BG Stats' game is first tied to the club's: an organiser may say otherwise afterwards.
        is_news = name.lowest_wins and title.pk and not (title.kind or title.lowest_wins)
        if is_news and (title in plan.titles.changed or not (name.uuid or history.is_export)):
            title.lowest_wins = True
            plan.won_low.append(title)
    return plan, len(roster)


def _compare(plan: Plan, play: FilePlay, known: Known) -> None:
    if known.pk:
        plan.matched.add(known.pk)
    if known.removed == Removal.BY_HAND:
        plan.skipped.append(Skipped(str(play), _("supprimée dans le club")))
    elif known.fingerprint == play.fingerprint and not known.removed:
        plan.leave(play)
    elif twice := _seated_twice(play, plan.players):
        plan.skipped.append(Skipped(str(play), _("« %(name)s » y figure deux fois") % {"name": twice}))
    elif known.pk:
        plan.updated[known.pk] = play
    else:
        plan.created.append(play)


def _without_own_export(plan: Plan, plays: list[FilePlay]) -> list[FilePlay]:
    """A club's export changes only the plays that were edited in the file, whatever their source."""
    mark = club_mark(plan.club.pk, plan.club.created_at) if plan.club else None
    others = []
    for play in plays:
        if not plan.club or not play.origin or play.origin.club != mark:
            others.append(play)
        elif held := plan.held.get(play.origin.play):
            said = (play.day, plan.titles[play.title].pk, play.cooperative, plan.signature(play))
            is_same = said == (held.day, held.title, held.cooperative, signature_of(held.seats))
            own = copy(play)
            own.key, own.label, own.fingerprint = held.key, held.label, held.fingerprint
            _compare(plan, own, Known(held.pk, own.fingerprint if is_same or play.stamp == play.origin.stamp else "?"))
        elif plan.club.plays.filter(pk=play.origin.play).exists():
            plan.skipped.append(Skipped(str(play), _("supprimée dans le club")))
        else:
            others.append(play)
    return others


def _recognise_by_content(plan: Plan) -> None:
    """An export may hold plays that this club got by another way."""
    free: dict[object, list[int]] = defaultdict(list)
    for held in plan.held.values():
        if held.pk not in plan.matched:
            free[held.day, held.title, held.cooperative, signature_of(held.seats)].append(held.pk)
    new, plan.created = plan.created, []
    for play in new:
        if twins := free.get((play.day, plan.titles[play.title].pk, play.cooperative, plan.signature(play))):
            plan.matched.add(twins.pop())
            plan.leave(play)
        else:
            plan.created.append(play)


def _with_earlier_keys(plan: Plan, plays: list[FilePlay], known: dict[str, Known]) -> list[FilePlay]:
    """Plays with no number may have changed order within their day: those that say the same keep their key."""
    unmatched = known.keys() - {play.key for play in plays}
    plays = [
        _as_first_spelt(p, plan.titles[p.title], unmatched) if unmatched and p.key not in known else p for p in plays
    ]
    loose = [
        index
        for index, play in enumerate(plays)
        if not play.label and not play.origin and known.get(play.key, Known()).fingerprint != play.fingerprint
    ]
    taken = {play.key for play in plays} - {plays[index].key for index in loose}
    twins: dict[str, deque[str]] = defaultdict(deque)
    for key, row in known.items():
        if not row.label and key not in taken:
            twins[row.fingerprint].append(key)
    keys = {index: same.popleft() for index in loose if (same := twins.get(plays[index].fingerprint))}
    taken.update(keys.values(), _other_tables(plan, [plays[index] for index in loose if index not in keys]))
    turns: dict[str, count[int]] = defaultdict(lambda: count(1))
    for index in loose:
        play = plays[index] = copy(plays[index])
        if index in keys:
            play.key = keys[index]
        elif play.turn > 1 or play.key in taken:
            tried = turns[table_key(play.day, play.title.text, "", play.time)]
            later = (table_key(play.day, play.title.text, "", play.time, turn) for turn in tried)
            play.key = next(key for key in later if key not in taken)
        taken.add(play.key)
    return plays


def _other_tables(plan: Plan, plays: list[FilePlay]) -> Iterable[str]:
    """The keys of the plays that other people had at the same game that day. These plays are no correction of them."""
    seated: dict[object, set[int]] = defaultdict(set)
    for play in plays:
        seated[play.day, plan.titles[play.title].pk].update(plan.players[name].pk for name in players_in([play]))
    for held in plan.held.values() if plays else ():
        players, in_file = [player for player, _end in held.seats if player], seated.get((held.day, held.title))
        if in_file and len(players) > 1 and in_file.isdisjoint(players):
            yield held.key


def _as_first_spelt(play: FilePlay, title: Title, unmatched: set[str]) -> FilePlay:
    """With the key and fingerprint of an earlier import that spelt its game another way, if one is `unmatched`."""
    for spelling in (title.key, *title.aliases):
        if (key := table_key(play.day, spelling, play.label, play.time, play.turn)) in unmatched:
            unmatched.remove(key)
            earlier = replace(play, key=key, title=Name(spelling), turn=1)
            earlier.title = play.title
            return earlier
    return play


def players_in(plays: Iterable[FilePlay]) -> Iterable[Name]:
    return (name for play in plays for name, _finish in play.seats if name)


def _seated_twice(play: FilePlay, players: Directory[Player]) -> str:
    names = [players[name].name for name in players_in([play])]
    return "" if len(set(names)) == len(names) else next(name for name in names if names.count(name) > 1)


def _new_player(name: Name) -> Player:
    return Player(name=name.text, key=name_key(name.text))


def _new_title(name: Name) -> Title:
    return Title(name=name.text, key=name_key(name.text), lowest_wins=name.lowest_wins)
