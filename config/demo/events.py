"""The sample club's calendar: tonight's tables, a tournament under way, the next evening, and fixtures."""

from datetime import date, time, timedelta
from random import Random

from django.utils import timezone

from config.demo.people import SKILLS, THURSDAY, labelled
from games.clubs.models import Club, EventKind, EventTable, Player, Way
from games.clubs.rules.results import Report
from games.clubs.services import nights, roster, titles
from games.clubs.services.events import entrants, fixtures, planning, results, rounds

SUNDAY = 6
PLACE = "Au-dessus de la boulangerie"


def fill_the_calendar(club: Club) -> None:
    players, random = roster.players_named(club=club, names=list(SKILLS)), Random("demo")
    _start_a_tournament(club, players, random)
    _seat_tonight(club, players, random)
    _announce_next_thursday(club, players)
    _draw_fixtures(club, players)


def _start_a_tournament(club: Club, players: list[Player], random: Random) -> None:
    tournament = planning.create_event(
        club=club,
        kind=EventKind.TOURNAMENT,
        players=players,
        name=labelled("Coupe des Plumes"),
        place=PLACE,
        title=titles.title_named(club=club, name="Reterra"),
        round_count=3,
        has_final=True,
        way=Way.SHEET,
        is_published=True,
    )
    for table in rounds.draw_next_round(event=tournament).tables.all():
        _score(table, random)
    _score(rounds.draw_next_round(event=tournament).tables.get(number=1), random)


def _seat_tonight(club: Club, players: list[Player], random: Random) -> None:
    event = planning.create_event(club=club, kind=EventKind.NIGHT, name=labelled("Soirée dominos"), place=PLACE)
    dominoes = titles.title_named(club=club, name="Dominos")
    night = nights.draw_tables(club=club, players=players, title=dominoes, table_size=4, event=event)
    _score(night.tables.get(number=1), random)


def _announce_next_thursday(club: Club, players: list[Player]) -> None:
    event = planning.create_event(
        club=club,
        kind=EventKind.NIGHT,
        name=labelled("Soirée du jeudi"),
        day=_next(THURSDAY),
        time=time(20),
        place=PLACE,
        is_published=True,
    )
    for player in players[:3]:
        entrants.sign_up(event=event, player=player)


def _draw_fixtures(club: Club, players: list[Player]) -> None:
    event = planning.create_event(
        club=club,
        kind=EventKind.FIXTURES,
        players=players,
        name=labelled("Duels du dimanche"),
        day=_next(SUNDAY),
        title=titles.title_named(club=club, name="Reterra"),
        table_size=2,
        way=Way.ONLINE,
    )
    fixtures.draw_matchdays(event=event)


def _next(weekday: int) -> date:
    today = timezone.localdate()
    return today + timedelta(days=(weekday - today.weekday()) % 7 or 7)


def _score(table: EventTable, random: Random) -> None:
    reports = {
        player: Report(score=round(45 + 3 * random.gauss(SKILLS[player.name], 3))) for player in table.players.all()
    }
    results.record_result(table=table, outcome=results.outcome_at(table, reports))
