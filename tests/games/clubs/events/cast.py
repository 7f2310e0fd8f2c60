"""Events for the tests."""

from games.clubs.models import EventKind
from games.clubs.rules.results import Report
from games.clubs.selectors.events import Progress, table_state
from games.clubs.services import nights, roster, titles
from games.clubs.services.events import planning, results, rounds
from tests.games.clubs.cast import NAMES

FIELD = [*NAMES, "Basile", "Capucine"]


def tournament(club, count, *, game="Azul", table_size=2, round_count=3, **fields):
    return planning.create_event(
        club=club,
        kind=EventKind.TOURNAMENT,
        name="La Coupe",
        players=roster.players_named(club=club, names=FIELD[:count]),
        title=titles.title_named(club=club, name=game),
        table_size=table_size,
        round_count=round_count,
        **fields,
    )


def night(club, count, *, table_size=4):
    players = roster.players_named(club=club, names=FIELD[:count])
    title = titles.title_named(club=club, name="Azul")
    return nights.draw_tables(club=club, players=players, title=title, table_size=table_size).event


def in_order(table, players):
    return results.outcome_at(table, {player: Report(rank=rank) for rank, player in enumerate(players, 1)})


def finish(table, players=None):
    """By default in the order of FIELD, whose first names are thus the stronger. It replaces any result."""
    state = table_state(table)
    order = players or sorted(state.playing, key=lambda player: FIELD.index(player.name))
    forfeits = [player for player in state.players if player not in order]
    outcome = in_order(table, order) if len(order) > 1 else None
    return results.record_result(table=table, outcome=outcome, forfeits=forfeits, replacing=results.version_of(state))


def play_round(event):
    drawn = rounds.draw_next_round(event=event)
    for table in drawn.tables.all():
        finish(table)
    return drawn


def seating(event):
    """Each player's table in the round under way."""
    return {player.name: state.table.number for state in Progress(event).current.tables for player in state.playing}


def points(event):
    return {row.player.name: row.standing.points for row in Progress(event).standings}
