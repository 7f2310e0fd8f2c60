"""Pairings, against a search of every seating."""

from collections import Counter
from fractions import Fraction
from itertools import combinations
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.clubs.rules.tournaments.pairing import Pairing, all_against_all, sizes_for, swiss_round

UNHURRIED = 60


def seatings(players, sizes):
    if not players:
        yield []
    for size in set(sizes):
        rest = list(sizes)
        rest.remove(size)
        for mates in combinations(players[1:], size - 1):
            for others in seatings([p for p in players[1:] if p not in mates], rest):
                yield [[players[0], *mates], *others]


def pairs_of(tables):
    return [frozenset(pair) for table in tables for pair in combinations(table, 2)]


def meetings(rounds):
    return Counter(pair for each in rounds for pair in pairs_of(each.tables))


def flaws(tables, points, met):
    pairs = pairs_of(tables)
    return sum(met[pair] for pair in pairs), sum((points[a] - points[b]) ** 2 for a, b in pairs)


def ranked(points):
    return {player: Fraction(points[player]) for player in sorted(points, key=points.get, reverse=True)}


def by_lot(count, sizes, chance):
    waiting = chance.sample(range(count), count)
    return Pairing([[waiting.pop() for _seat in range(size)] for size in sizes], waiting)


def tournament(count, size, rounds, seed):
    """Each round, with the standings and the rounds before it. Places at each table go by lot."""
    chance, points, earlier = Random(seed), dict.fromkeys(range(count), Fraction(0)), []
    for number in range(1, rounds + 1):
        before = ranked(points)
        drawn = swiss_round(before, earlier, size=size, rounds_after=rounds - number, seed=seed, seconds=UNHURRIED)
        yield drawn, before, list(earlier)
        assert sorted([*drawn.byes, *(p for table in drawn.tables for p in table)]) == list(range(count))
        earlier.append(drawn)
        for table in drawn.tables:
            for beaten, player in enumerate(chance.sample(table, len(table))):
                points[player] += Fraction(beaten, len(table) - 1)
        for player in drawn.byes:
            points[player] += 1


@settings(max_examples=150)
@given(st.integers(2, 10), st.integers(2, 8), st.integers(0, 5), st.integers(0, 10**6))
def test_a_round_has_the_fewest_second_meetings_and_then_the_closest_scores(count, size, played, seed):
    chance, sizes = Random(seed), sizes_for(count, size=size)
    earlier = [by_lot(count, sizes, chance) for _round in range(played)]
    points, met = {player: chance.randint(0, 9) for player in range(count)}, meetings(earlier)
    drawn = swiss_round(ranked(points), earlier, size=size, seed=seed, seconds=UNHURRIED)
    seated = [player for player in range(count) if player not in drawn.byes]
    assert flaws(drawn.tables, points, met) == min(flaws(each, points, met) for each in seatings(seated, sizes))


@pytest.mark.parametrize(("count", "size"), [(12, 2), (12, 3), (12, 4), (11, 3)])
def test_so_has_the_third_round_of_a_dozen_players(count, size):
    *_first, (drawn, points, earlier) = tournament(count, size, 3, seed=count)
    points, met = {player: int(6 * figure) for player, figure in points.items()}, meetings(earlier)
    best = min(flaws(each, points, met) for each in seatings(list(points), sizes_for(count, size=size)))
    assert flaws(drawn.tables, points, met) == best


@given(st.sampled_from([3, 5, 7, 9]), st.integers(0, 6), st.integers(0, 10**6))
@settings(max_examples=60)
def test_a_bye_moves_up_only_to_avoid_a_second_meeting(count, played, seed):
    chance, sizes = Random(seed), [2] * (count // 2)
    earlier = [by_lot(count, sizes, chance) for _round in range(played)]
    points, met = ranked({player: chance.randint(0, 4) for player in range(count)}), meetings(earlier)
    had = Counter(player for each in earlier for player in each.byes)
    due = [player for player in reversed(points) if had[player] == min(had[p] for p in points)]
    clean = [
        b for b in due if any(not flaws(s, points, met)[0] for s in seatings([p for p in points if p != b], sizes))
    ]
    assert swiss_round(points, earlier, size=2, seed=seed, seconds=UNHURRIED).byes == (clean or due)[:1]


@pytest.mark.parametrize("count", [4, 5, 6, 7, 8, 9, 10, 12, 15, 16])
def test_pairs_look_ahead_so_that_everyone_can_meet_everyone(count):
    for seed in range(12 if count <= 8 else 2):
        rounds = list(tournament(count, 2, count - 1 + count % 2, seed))
        assert set(meetings(drawn for drawn, *_before in rounds).values()) == {1}
        for drawn, points, earlier in rounds if count % 2 else ():
            assert drawn.byes == [p for p in points if not any(p in each.byes for each in earlier)][-1:]


def test_looking_ahead_keeps_scores_as_close_as_the_rounds_to_come_allow():
    def lasts(met, rounds):
        fresh = (each for each in seatings(list(range(6)), [2] * 3) if not met.keys() & set(pairs_of(each)))
        return not rounds or any(lasts(met + Counter(pairs_of(each)), rounds - 1) for each in fresh)

    for seed in range(10):
        for drawn, points, earlier in tournament(6, 2, 5, seed):
            met, after = meetings(earlier), 4 - len(earlier)
            allowed = [s for s in seatings(list(points), [2] * 3) if lasts(met + Counter(pairs_of(s)), after)]
            assert flaws(drawn.tables, points, met) == min(flaws(each, points, met) for each in allowed)


def test_more_rounds_than_opponents_repeat_only_once_everyone_has_met():
    rounds = [drawn for drawn, *_before in tournament(6, 2, 7, seed=1)]
    assert (set(meetings(rounds[:5]).values()), max(meetings(rounds).values())) == ({1}, 2)


@pytest.mark.parametrize(("count", "size", "rounds"), [(9, 3, 4), (16, 4, 3), (24, 4, 4), (40, 5, 4), (64, 8, 2)])
def test_a_roomy_field_has_no_second_meeting(count, size, rounds):
    assert set(meetings(drawn for drawn, *_before in tournament(count, size, rounds, seed=3)).values()) == {1}


@pytest.mark.parametrize(
    ("players", "size", "smallest", "sizes"),
    [
        (14, 4, 2, [4, 4, 3, 3]),
        (13, 4, 2, [4, 3, 3, 3]),
        (5, 4, 2, [3, 2]),
        (4, 3, 2, [2, 2]),
        (3, 8, 2, [3]),
        (7, 2, 2, [2, 2, 2]),
        (5, 4, 3, [4]),
        (2, 4, 3, []),
    ],
)
def test_smaller_legal_tables_come_before_a_bye(players, size, smallest, sizes):
    assert sizes_for(players, size=size, smallest=smallest) == sizes


def test_out_of_time_everyone_still_has_a_seat():
    drawn = swiss_round(ranked({player: player % 5 for player in range(41)}), [], size=2, rounds_after=30, seconds=0)
    assert (len(drawn.byes), len({player for table in drawn.tables for player in table})) == (1, 40)


@pytest.mark.parametrize("count", range(2, 14))
def test_all_against_all_meets_each_pair_once(count):
    rounds = all_against_all(range(count))
    assert meetings(rounds) == Counter(pairs_of([range(count)]))
    assert sorted(player for each in rounds for player in each.byes) == (list(range(count)) if count % 2 else [])
    if count % 2:
        joined = all_against_all(range(count + 1))
        assert [sorted(each.tables) for each in joined] == [
            sorted([*each.tables, [*each.byes, count]]) for each in rounds
        ]
