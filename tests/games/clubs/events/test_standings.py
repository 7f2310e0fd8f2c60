from collections import defaultdict
from fractions import Fraction
from random import Random

import pytest

from games.clubs.rules.results import Line
from games.clubs.rules.tournaments.standings import RoundResult, TableResult, standings
from games.clubs.selectors.events import Progress
from games.clubs.services import plays
from games.clubs.services.events import rounds
from tests.games.clubs.cast import table as league_table
from tests.games.clubs.events.cast import finish, tournament


def table(order, forfeits=""):
    """From "A>B=C"."""
    lines = [
        Line(name, place, place == 1) for place, tied in enumerate(order.split(">"), 1) for name in tied.split("=")
    ]
    return TableResult(tuple(lines), tuple(forfeits))


def figures(players, *played, win=1):
    return [(r.rank, r.player, r.points, r.opponents, r.beaten, r.wins) for r in standings(players, played, win=win)]


def test_tables_of_any_size_give_the_same_points_to_the_first_the_last_and_on_average():
    rows = figures("ABCDEFGHIJ", RoundResult((table("A>B>C>D"), table("E>F>G"), table("H=I")), byes=("J",)), win=3)
    points = {player: points for _rank, player, points, *_rest in rows}
    assert points == dict(zip("ABCDEFGHIJ", [3, 2, 1, 0, 3, 1.5, 0, 1.5, 1.5, 3], strict=True))


def test_equal_points_are_parted_by_the_points_of_the_opponents():
    played = [RoundResult(tuple(map(table, tables))) for tables in (("A>B", "C>D", "E>F"), ("A>C", "B>E", "D>F"))]
    assert figures("ABCDEF", *played) == [
        (1, "A", 2, 2, 2, 2),
        (2, "B", 1, 3, 1, 1),
        (2, "C", 1, 3, 1, 1),
        (4, "D", 1, 1, 0, 1),
        (4, "E", 1, 1, 0, 1),
        (6, "F", 0, 2, 0, 0),
    ]


def test_all_against_all_is_parted_by_whom_one_beat():
    played = [RoundResult(tuple(map(table, each))) for each in (("B>A", "D>C"), ("A>C", "B>D"), ("A>D", "C>B"))]
    assert [row[:2] for row in figures("ABCD", *played)] == [(1, "B"), (2, "A"), (3, "C"), (4, "D")]


def test_a_bye_does_not_rank_above_a_win_at_a_table():
    assert [row[:2] for row in figures("ABC", RoundResult((table("A>B"),), byes=("C",)))] == [
        (1, "A"),
        (1, "C"),
        (3, "B"),
    ]


def test_a_forfeit_gives_nothing_and_its_opponent_a_win():
    rows = figures("ABC", RoundResult((table("A", forfeits="B"),)))
    assert [(player, points, wins) for _rank, player, points, _o, _b, wins in rows] == [
        ("A", 1, 1),
        ("B", 0, 0),
        ("C", 0, 0),
    ]


def test_the_final_orders_its_players_and_gives_no_points():
    rows = figures("ABCD", RoundResult((table("A>B>C>D"),)), RoundResult((table("C>B", "A"),), is_final=True), win=3)
    assert [row[:3] for row in rows] == [(1, "C", 1), (2, "B", 2), (3, "A", 3), (4, "D", 0)]


def afresh(players, orders, byes, win):
    """The stated rules, from nothing but each table's latest finishing order."""
    points, wins, opponents, beaten = (defaultdict(Fraction) for _figure in range(4))
    walkovers = [*byes, *(order[0] for order in orders if len(order) == 1)]
    contests = [order for order in orders if len(order) > 1]
    for player in walkovers:
        points[player] += win
        wins[player] += 1
    for order in contests:
        wins[order[0]] += 1
        for behind, player in enumerate(reversed(order)):
            points[player] += Fraction(win * behind, len(order) - 1)
    for order in contests:
        for index, player in enumerate(order):
            opponents[player] += sum(points[other] for other in order if other != player) / (len(order) - 1)
            beaten[player] += sum((points[other] for other in order[index + 1 :]), Fraction(0)) / (len(order) - 1)
    merits = {player: (points[player], opponents[player], beaten[player], wins[player]) for player in players}
    return {p: (1 + sum(other > merit for other in merits.values()), *merit) for p, merit in merits.items()}


@pytest.mark.parametrize(("count", "size"), [(5, 2), (7, 3), (10, 4)])
def test_standings_equal_a_fresh_computation_after_any_correction(club, count, size):
    chance, event, orders, byes = Random(count), tournament(club, count, table_size=size, counts=True), {}, []

    def note(table):
        seated = list(table.players.all())
        orders[table] = chance.sample(seated, len(seated) - (chance.random() < 0.25))
        return finish(table, orders[table])

    for _round in range(3):
        drawn = rounds.draw_next_round(event=event)
        byes += drawn.byes.all()
        for table in drawn.tables.all():
            note(table)
        for _correction in range(4):
            play = note(table := chance.choice(list(orders)))
            if is_deleted := play and chance.random() < 0.3:
                plays.delete_play(play=play)
            counted = [order for each, order in orders.items() if not (is_deleted and each == table)]
            found = {p: (s.rank, s.points, s.opponents, s.beaten, s.wins) for p, s, _left in Progress(event).standings}
            assert found == afresh(club.players.all(), counted, byes, size - 1)
            played = {name: row[0] for name, row in league_table(club).items()}
            assert sum(played.values()) == sum(len(order) for order in counted if len(order) > 1)
            if is_deleted:
                plays.restore_play(play=play)
