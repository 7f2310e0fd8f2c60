"""Reads the JSON of the Board Game Stats app: a whole export, or `.bgsplay` files, which hold a few plays each."""

import json
from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext as _

from cards.toolkit.refusals import Fault, Refusal
from cards.toolkit.text import clean_line, is_blank
from games.clubs.imports.digests import digest
from games.clubs.imports.history import (
    MOST_PLAYS,
    FilePlay,
    History,
    Name,
    Skipped,
    day_first_note,
    describe,
    lost_scores_note,
    too_many_plays,
)
from games.clubs.models import Source
from games.clubs.rules.dates import read_date
from games.clubs.rules.names import LONGEST_PLAYER_NAME, LONGEST_TITLE
from games.clubs.rules.results import MOST_PLAYERS, Finish, Report, finishes, two_sides
from games.clubs.rules.scores import read_rank, read_score

Item = Mapping[str, Any]


class Unusable(Exception):
    """Why one play is skipped."""


def read_bgstats(*texts: str) -> History:
    roots = [_parse(text) for text in texts]
    if sum(len(root["plays"]) for root in roots) > MOST_PLAYS:
        raise too_many_plays()
    reader = _Reader()
    for root in roots:
        reader.read(root)
    if reader.lost_scores:
        reader.history.notes.append(lost_scores_note(reader.lost_scores))
    return reader.history


def _parse(text: str) -> Item:
    try:
        # Numbers stay text: ids are only compared, and scores have a reader of their own.
        root = json.loads(text, strict=False, parse_int=str, parse_float=str, parse_constant=str)
    except json.JSONDecodeError as error:
        reason = _("Ce JSON est abîmé ou incomplet, ligne %(row)d, colonne %(column)d. Exportez-le de nouveau.")
        place = {"row": error.lineno, "column": error.colno}
        raise Refusal([Fault("unreadable", reason % place, error.lineno, error.colno)]) from error
    except RecursionError as error:
        raise Refusal(_("Ce JSON est trop imbriqué."), code="unreadable") from error
    for name in ("plays", "players", "games"):
        if not isinstance(root, dict) or not isinstance(root.get(name), list):
            reason = _("Ce JSON n’est pas un export de BG Stats : il lui manque la liste « %(name)s ».")
            raise Refusal(reason % {"name": name}, code="unreadable")
    return dict(root)


class _Reader:
    def __init__(self) -> None:
        self.history = History(Source.BGSTATS)
        self.lost_scores: list[str] = []
        self.keys: set[str] = set()

    def read(self, root: Item) -> None:
        """An `id` holds within one file only."""
        self.games = _by_id(root["games"])
        self.players = {ref: _player_name(player) for ref, player in _by_id(root["players"]).items()}
        for number, play in enumerate(root["plays"], 1):
            self.add(number, play if isinstance(play, dict) else {})

    def add(self, number: int, play: Item) -> None:
        uuid, game = _text(play.get("uuid")).lower(), self.games.get(_text(play.get("gameRefId")), {})
        lowest_wins = game.get("highestWins") is not None and not _flag(game["highestWins"])
        title = Name(_text(game.get("name"))[:LONGEST_TITLE], _uuid(game), lowest_wins)
        moment = read_date(_text(play.get("playDate")))
        day = moment and (moment.day_first or moment.month_first)
        if moment and day and moment.month_first not in {day, None} and not self.history.notes:
            self.history.notes.append(day_first_note(_text(play.get("playDate")), day))
        where = describe(day, title.text) or _("Partie n° %(number)d") % {"number": number}
        key = digest(uuid) if uuid and digest(uuid) not in self.keys else ""
        self.keys.add(key)
        scores = play.get("playerScores")
        scores = [score for score in scores if isinstance(score, dict)] if isinstance(scores, list) else []
        if _flag(play.get("ignored")) or not scores:
            ignored = _flag(play.get("ignored"))
            reason = _("marquée « ignorée » dans BG Stats") if ignored else _("aucun joueur")
            self.history.skipped.append(Skipped(where, reason, key))
            return
        try:
            if not key:
                raise Unusable(_("figure deux fois dans le fichier") if uuid else _("pas d’identifiant (uuid)"))
            if not moment or not day:
                raise Unusable(_("date illisible : « %(date)s »") % {"date": _text(play.get("playDate"))[:40]})
            if not title.text:
                raise Unusable(_("son jeu manque dans le fichier"))
            seats = self._seats(play, scores, game, title, where)
        except Unusable as reason:
            self.history.skipped.append(Skipped(where, str(reason)))
        else:
            cooperative = _flag(game.get("cooperative"))
            if cooperative and len({end.won for _name, end in seats}) > 1:
                ends = two_sides([end for _name, end in seats])
                seats, cooperative = [(name, end) for (name, _end), end in zip(seats, ends, strict=True)], False
            self.history.plays.append(FilePlay(key, title, day, moment.at, seats, cooperative=cooperative))

    def _seats(
        self, play: Item, scores: list[Item], game: Item, title: Name, where: str
    ) -> list[tuple[Name | None, Finish]]:
        if len(scores) > MOST_PLAYERS:
            raise Unusable(_("plus de %(count)d joueurs") % {"count": MOST_PLAYERS})
        scores = sorted(scores, key=lambda score: read_rank(_text(score.get("seatOrder"))) or 0)
        refs = [_text(score.get("playerRefId")) for score in scores]
        if any(ref not in self.players for ref in refs):
            raise Unusable(_("un de ses joueurs manque dans le fichier"))
        reports = [self._report(score, where) for score in scores]
        # The app leaves stale values in `team` when a play has none.
        if not _flag(play.get("usesTeams")):
            reports = [report._replace(team=None) for report in reports]
        if _flag(game.get("noPoints")):
            reports = [report._replace(score=None) for report in reports]
        losers = [report for report in reports if not report.won]
        ranks_say_more = all(each.rank for each in losers) and any(each.score is None for each in losers)
        ends = finishes(reports, lowest_wins=title.lowest_wins, scores_first=not ranks_say_more)
        return [(self.players[ref], end) for ref, end in zip(refs, ends, strict=True)]

    def _report(self, score: Item, where: str) -> Report:
        typed = _text(score.get("score"))
        value = read_score(typed) if typed else None
        if typed and value is None:
            self.lost_scores.append(f"« {typed[:20]} » ({where})")
        rank = read_rank(_text(score.get("rank"))) or None
        return Report(_flag(score.get("winner")), value, rank, _text(score.get("team")) or None)


def _by_id(items: list[Any]) -> dict[str, Item]:
    return {_text(item["id"]): item for item in items if isinstance(item, dict) and _text(item.get("id"))}


def _player_name(player: Item) -> Name | None:
    name = _text(player.get("name"))[:LONGEST_PLAYER_NAME].strip()
    return Name(name, _uuid(player)) if name and not _flag(player.get("isAnonymous")) else None


def _uuid(item: Item) -> str:
    return _text(item.get("uuid")).lower()[:64]


def _text(value: object) -> str:
    text = clean_line(value[:1000]) if isinstance(value, str) else ""
    return "" if is_blank(text) else text


def _flag(value: object) -> bool:
    """Some versions of the app write 0 and 1."""
    return value is True or (isinstance(value, str) and value.strip().lower() in {"1", "1.0", "true"})
