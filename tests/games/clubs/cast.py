"""Clubs, people and files for the tests."""

import json
import random
from datetime import date, timedelta
from html.parser import HTMLParser

from games.clubs.rules.results import Report
from games.clubs.selectors.standings import View, standings
from games.clubs.services import clubs, importing, plays, roster, titles
from tests.cast import account

DAY = date(2024, 3, 9)
NAMES = ["Zoé", "Noé", "Léa", "Tom", "Inès", "Malo", "Anouk", "Sacha", "Marie-Hélène", "Jean-Baptiste", "Odile", "Yann"]
GAMES = ["Dé-mots", "Reterra", "Belote", "Scrabble", "Tarot"]


class Inputs(HTMLParser):
    """What a browser would send for this HTML."""

    def __init__(self, html):
        super().__init__()
        self.values, self.select = {}, None
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        given = dict(attrs)
        self.select = given["name"] if tag == "select" else self.select
        is_typed = tag == "input" and given.get("type") not in {"checkbox", "radio"}
        if is_typed or "checked" in given or "selected" in given:
            self.values.setdefault(given.get("name", self.select), []).append(
                given.get("value", "" if is_typed else "on")
            )


def as_shown(client, address, name="form"):
    """What a browser would send for a form left as it is."""
    form = client.get(address).context[name]
    return {
        field.html_name: field.value() for field in form if field.value() is not None and field.value() is not False
    }


def member_of(club, username, *, playing_as=None):
    member = clubs.join_club(club=club, user=account(username))
    if playing_as:
        club.players.filter(pk=player(club, playing_as).pk).update(user=member.user)
    return member


def player(club, name):
    return roster.players_named(club=club, names=[name])[0]


def outcome(club, order, *, game="Azul", day=DAY):
    """From "Zoé > Noé = Léa"."""
    groups = enumerate(order.split(">"), 1)
    reports = {player(club, name.strip()): Report(rank=rank) for rank, tied in groups for name in tied.split("=")}
    return plays.outcome_of(title=titles.title_named(club=club, name=game), day=day, reports=reports)


def record(club, order, *, by=None, **when_and_what):
    return plays.record_play(club=club, outcome=outcome(club, order, **when_and_what), by=by)


def table(club, season=None, title=None):
    """Each player's (plays, wins, points)."""
    return {row.name: (row.plays, row.wins, row.points) for row in standings(View(club, season, title))}


def figures(club, season=None):
    """All that the standings say, to the last bit of each rating."""
    return [(r.name, r.rank, r.plays, r.wins, r.points, r.form, r.rating) for r in standings(View(club, season))]


def import_text(club, text):
    content = text.encode() if isinstance(text, str) else text
    return importing.import_history(club=club, history=importing.read_history(content))


def bg_play(uuid, *scores, game=1, when="2024-03-09 20:15:00", **extra):
    """Each score is (player id, score, winner), and may end with more keys."""
    rows = [
        {"playerRefId": ref, "score": score, "winner": winner, "rank": 0, "seatOrder": 0, **(more[0] if more else {})}
        for ref, score, winner, *more in scores
    ]
    return {"uuid": uuid, "playDate": when, "gameRefId": game, "ignored": False, "playerScores": rows, **extra}


def bg_export(*played, names=NAMES[:4]):
    """Players are numbered from 1, and 99 is anonymous. Game 2 is won low, and game 3 together."""
    players = [{"id": n, "uuid": f"P-{n}", "name": name, "isAnonymous": False} for n, name in enumerate(names, 1)]
    games = [
        {"id": 1, "uuid": "G-1", "name": "Azul", "highestWins": True, "noPoints": False, "cooperative": False},
        {"id": 2, "uuid": "G-2", "name": "Skyjo", "highestWins": False, "noPoints": False, "cooperative": False},
        {"id": 3, "uuid": "G-3", "name": "Hanabi", "highestWins": True, "noPoints": False, "cooperative": True},
    ]
    anonymous = {"id": 99, "uuid": "P-99", "name": "Anonymous player", "isAnonymous": True}
    return json.dumps({"players": [*players, anonymous], "games": games, "locations": [], "plays": list(played)})


def long_history(count, *, last_day, days=1000, names=NAMES):
    """A made-up table of results, whose first names are the stronger."""
    chance, lines = random.Random(count), ["date,jeu,partie,joueur,score"]
    for number in range(count):
        day, game = last_day - timedelta(number * days // count), chance.choice(GAMES)
        for name in chance.sample(names, chance.randint(3, 4)):
            lines.append(f"{day},{game},{number},{name},{chance.randint(30, 70) - names.index(name)}")
    return "\n".join(lines)
