"""Compares a history with what a club already holds. Nothing here writes."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from datetime import date
from itertools import count
from typing import Generic

from django.utils.translation import gettext as _

from games.clubs.imports.history import FilePlay, History, Name, Skipped, table_key
from games.clubs.models import Club, Participation, Player, Removal, Source, Title
from games.clubs.rules.names import LONGEST_PLAYER_NAME, name_key
from games.clubs.services.naming import N, by_spelling
from games.clubs.services.roster import check_roster_size
from games.clubs.services.titles import site_titles


class Directory(Generic[N]):
    """Finds a file's names among the club's: by BG Stats id, then by spelling. The others are new."""

    def __init__(self, known: Iterable[N], names: Iterable[Name], create: Callable[[Name], N], *, apart: bool) -> None:
        """With `apart`, two ids of one file that share a name are two people."""
        self.spellings, self.create = by_spelling(known), create
        distinct = {name.identity: name for name in reversed(list(names))}
        self.items = {key: self.spellings[key] for key in distinct if key in self.spellings}
        self.changed: list[N] = []
        taken = {item.key for item in self.items.values()}
        for identity in sorted(distinct.keys() - self.items.keys()):
            item = self._find(distinct[identity], taken if apart else set())
            self.items[identity] = item
            taken.add(item.key)
            if distinct[identity].uuid:
                item.aliases = [*item.aliases, identity]
                self.changed.append(item)

    def __getitem__(self, name: Name) -> N:
        return self.items[name.identity]

    def _find(self, name: Name, taken: set[str]) -> N:
        for number in count(1):
            text = name.text if number == 1 else f"{name.text[: LONGEST_PLAYER_NAME - 8]} ({number})"
            key = name_key(text)
            if key not in self.spellings:
                self.spellings[key] = self.create(name._replace(text=text))
            if self.spellings[key].key not in taken:
                break
        return self.spellings[key]

    def new_among(self, names: Iterable[Name]) -> list[N]:
        return sorted({self[n].key: self[n] for n in set(names) if not self[n].pk}.values(), key=lambda i: i.key)


@dataclass
class Plan:
    players: Directory[Player]
    titles: Directory[Title]
    skipped: list[Skipped]
    created: list[FilePlay] = field(default_factory=list)
    updated: dict[int, FilePlay] = field(default_factory=dict)
    unchanged: int = 0
    withdrawn: list[int] = field(default_factory=list)

    @property
    def written(self) -> list[FilePlay]:
        return [*self.created, *self.updated.values()]

    def new_players(self) -> list[Player]:
        return self.players.new_among(_players_in(self.written))

    def new_titles(self) -> list[Title]:
        return [title for title in self.titles.new_among(play.title for play in self.written) if not title.kind]


def plan_import(club: Club | None, history: History) -> Plan:
    """A play that its file has not changed is left alone, with any correction made here since."""
    roster = list(club.players.all()) if club else []
    check_roster_size(len({name.identity for name in set(_players_in(history.plays))}))
    titles = club.titles.all() if club else site_titles()
    plan = Plan(
        Directory(roster, dict.fromkeys(_players_in(history.plays)), _new_player, apart=True),
        Directory(titles, dict.fromkeys(play.title for play in history.plays), _new_title, apart=False),
        list(history.skipped),
    )
    for name in {play.title for play in history.plays if play.title.lowest_wins}:
        # Only when BG Stats' game is first tied to the club's: an organiser may say otherwise afterwards.
        if (title := plan.titles[name]).pk and not title.kind and title in plan.titles.changed:
            title.lowest_wins = True
    rows = club.plays.filter(source=history.source).values_list("key", "pk", "fingerprint", "removed") if club else ()
    known = {key: (pk, fingerprint, removed) for key, pk, fingerprint, removed in rows}
    unmatched = known.keys() - {play.key for play in history.plays} if history.source == Source.TABLE else set()
    for play in history.plays:
        if unmatched and play.key not in known:
            play = _as_first_spelt(play, plan.titles[play.title], unmatched)
        pk, fingerprint, removed = known.get(play.key, (0, "", ""))
        if removed == Removal.BY_HAND:
            plan.skipped.append(Skipped(str(play), _("supprimée dans le club")))
        elif fingerprint == play.fingerprint and not removed:
            plan.unchanged += 1
        elif twice := _seated_twice(play, plan.players):
            plan.skipped.append(Skipped(str(play), _("« %(name)s » y figure deux fois") % {"name": twice}))
        elif pk:
            plan.updated[pk] = play
        else:
            plan.created.append(play)
    for index, skipped in enumerate(history.skipped):
        if skipped.key in known and not known[skipped.key][2]:
            plan.withdrawn.append(known[skipped.key][0])
            reason = _("%(reason)s ; déjà importée, elle cesse de compter") % {"reason": skipped.reason}
            plan.skipped[index] = skipped._replace(reason=reason)
    check_roster_size(len(roster) + len(plan.new_players()))
    return plan


def lookalike_notes(club: Club, history: History, plan: Plan) -> list[str]:
    """A game played on the site may also have been typed into the file. Only a person can tell, so this only warns."""
    tables: dict[tuple[int, date, int], set[int]] = defaultdict(set)
    others = club.plays.filter(removed="").exclude(source=history.source)
    for play, day, title, player in Participation.objects.filter(play__in=others).values_list(
        "play", "play__day", "play__title", "player"
    ):
        tables[play, day, title] |= {player} if player else set()
    known = {(day, title, frozenset(players)) for (_play, day, title), players in tables.items()}
    alike = [
        str(play)
        for play in plan.created
        if (play.day, plan.titles[play.title].pk, frozenset(plan.players[n].pk for n in _players_in([play]))) in known
    ]
    note = _(
        "Le club a déjà une partie du même jour, au même jeu, avec les mêmes joueurs (%(count)d) : %(plays)s. "
        "Si c’est la même, elle comptera deux fois."
    )
    return [note % {"count": len(alike), "plays": " ; ".join(alike[:10])}] if alike else []


def direction_notes(history: History, plan: Plan) -> list[str]:
    """In a table the highest score wins, whatever the club says of the game."""
    against = set()
    for play in plan.written if history.source == Source.TABLE else ():
        scores = [end.score for _name, end in sorted(play.seats, key=lambda s: s[1].place) if end.score is not None]
        if plan.titles[play.title].lowest_wins and scores and scores[0] > min(scores):
            against.add(plan.titles[play.title].name)
    note = _(
        "À « %(game)s », le plus petit score gagne, mais ce tableau fait gagner un score plus grand. "
        "Indiquez les places dans une colonne « rang »."
    )
    return [note % {"game": name} for name in sorted(against)]


def _as_first_spelt(play: FilePlay, title: Title, unmatched: set[str]) -> FilePlay:
    """With the key and fingerprint of an earlier import that spelt its game another way, if one is `unmatched`."""
    for spelling in (title.key, *title.aliases):
        if (key := table_key(play.day, spelling, play.label, play.time)) in unmatched:
            unmatched.remove(key)
            earlier = replace(play, key=key, title=Name(spelling))
            earlier.title = play.title
            return earlier
    return play


def _players_in(plays: Iterable[FilePlay]) -> Iterable[Name]:
    return (name for play in plays for name, _finish in play.seats if name)


def _seated_twice(play: FilePlay, players: Directory[Player]) -> str:
    names = [players[name].name for name in _players_in([play])]
    return "" if len(set(names)) == len(names) else next(name for name in names if names.count(name) > 1)


def _new_player(name: Name) -> Player:
    return Player(name=name.text, key=name_key(name.text))


def _new_title(name: Name) -> Title:
    return Title(name=name.text, key=name_key(name.text), lowest_wins=name.lowest_wins)
