import json
from datetime import date, time
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openskill.models import BradleyTerryFull

from games.clubs.rules.book import Book, Counting, Tally, league_ranks
from games.clubs.rules.chart import draw_curve
from games.clubs.rules.dates import read_date
from games.clubs.rules.night import familiarity, repetition, seat_tables, table_sizes
from games.clubs.rules.points import Scale, points_for
from games.clubs.rules.ratings import Skill, skills_after
from games.clubs.rules.results import Line, Report, Result, contradiction, finishes, simplest_reports
from games.clubs.rules.scores import read_rank, read_score
from games.clubs.rules.seasons import Span, same_span_around, school_year

DAY = date(2024, 3, 9)
ranks = st.lists(st.integers(1, 4), min_size=2, max_size=8)
scales = st.builds(Scale, *[st.integers(0, 500)] * 3, st.lists(st.integers(0, 2500), max_size=5).map(tuple))
skills = st.sampled_from([Skill(), Skill(27.3, 6.1), Skill(19.7, 2.9)])


def result_of(*reports, **fields):
    ends = finishes([Report(rank=each) if isinstance(each, int) else each for each in reports], crown_best=True)
    return Result(1, DAY, 1, tuple(Line(n, end.place, end.won, end.team) for n, end in enumerate(ends, 1)), **fields)


def points(result, scale=None):
    return [points_for(result, line, scale or Scale()) / 100 for line in result.lines]


def test_a_play_gives_one_point_plus_one_for_each_beaten_and_a_half_for_each_tied():
    assert points(result_of(1, 2, 2, 4)) == [4, 2.5, 2.5, 1]


def test_teammates_share_a_result_and_are_not_opponents():
    result = result_of(Report(won=True, team="a"), Report(team="a"), Report(team="b"), Report(team="b"))
    assert [line.won for line in result.lines] == [True, True, False, False]
    assert points(result) == [3, 3, 1, 1]


def test_solo_cooperative_and_one_team_plays_give_no_points():
    assert points(result_of(1)) == [0]
    assert points(result_of(1, 1, cooperative=True)) == [0, 0]
    assert points(result_of(Report(team=1), Report(team=1))) == [0, 0]


def test_tied_players_share_the_points_of_the_places_they_cover():
    assert points(result_of(1, 2, 2, 4), Scale(0, 0, 0, (1000, 600, 300))) == [10, 4.5, 4.5, 0]


def test_a_named_winner_beats_a_better_score_and_no_score_comes_last():
    ends = finishes([Report(score=90), Report(won=True, score=10), Report(), Report(score=-5)])
    assert [end.place for end in ends] == [2, 1, 4, 3]


@pytest.mark.parametrize(
    ("noted", "places"),
    [
        ([(16, None), (12, 2), (12, 3)], [1, 2, 3]),
        ([(16, None), (12, 3), (12, 2), (10, None), (None, None)], [1, 3, 2, 4, 5]),
        ([(16, None), (16, None), (12, 3), (12, 4)], [1, 1, 3, 4]),
        ([(12, 1), (12, None), (9, None), (5, 4)], [1, 2, 3, 4]),
    ],
)
def test_a_rank_is_a_place_and_scores_fill_the_others(noted, places):
    reports = [Report(False, score, rank) for score, rank in noted]
    assert [end.place for end in finishes(reports)] == places
    assert contradiction(reports) is None


@pytest.mark.parametrize(
    ("scores", "places"),
    [
        ((15, 1, 10, 10), [2, 2, 1, 1]),
        ((15, 1, 20, None), [2, 2, 1, 1]),
        ((0.1, 0.2, 0.3, None), [1, 1, 1, 1]),
        ((15, None, 10, 10), [1, 1, 2, 2]),
    ],
)
def test_a_teams_scores_add_up_unless_every_team_repeats_its_total(scores, places):
    ends = finishes([Report(score=score, team=team) for score, team in zip(scores, "aabb", strict=True)])
    assert [end.place for end in ends] == places


reports = st.builds(Report, st.booleans(), *[st.none() | st.integers(1, 4)] * 3)


@given(st.lists(reports, min_size=2, max_size=6), st.booleans())
def test_the_simplest_reports_give_the_same_finishes(noted, lowest_wins):
    rules = {"lowest_wins": lowest_wins, "crown_best": True}
    ends = finishes(noted, **rules)
    assert finishes(simplest_reports(ends, **rules), **rules) == ends


@given(st.lists(st.integers(0, 5), min_size=2, max_size=8), st.booleans())
def test_scores_alone_need_no_star_and_contradict_nothing(scores, lowest_wins):
    noted, rules = [Report(score=score) for score in scores], {"lowest_wins": lowest_wins, "crown_best": True}
    assert simplest_reports(finishes(noted, **rules), **rules) == noted
    assert contradiction(noted, lowest_wins=lowest_wins) is None


@given(ranks, scales)
def test_tied_players_get_equal_points(noted, scale):
    earned = points(result_of(*noted), scale)
    assert all(earned[a] == earned[b] for a, b in combinations(range(len(noted)), 2) if noted[a] == noted[b])


@given(ranks)
def test_a_table_always_shares_out_the_same_points(noted):
    assert sum(points(result_of(*noted))) == len(noted) * (len(noted) + 1) / 2


@given(st.lists(st.tuples(st.integers(1, 3), skills), min_size=2, max_size=8))
def test_tied_players_who_were_equal_get_exactly_equal_ratings(seats):
    after = skills_after(result_of(*(rank for rank, _ in seats)), {n: skill for n, (_, skill) in enumerate(seats, 1)})
    assert all(after[a + 1] == after[b + 1] for a, b in combinations(range(len(seats)), 2) if seats[a] == seats[b])


def test_ratings_are_those_of_bradley_terry():
    model = BradleyTerryFull()
    expected = [team[0].ordinal() for team in model.rate([[model.rating()] for _ in range(3)], ranks=[2, 1, 2])]
    after = skills_after(result_of(2, 1, 2), {})
    assert [after[n].rating for n in (1, 2, 3)] == pytest.approx(expected)


@given(st.lists(st.tuples(st.integers(1, 8), skills), min_size=2, max_size=8))
def test_up_to_eight_sides_are_rated_by_the_plain_model(seats):
    model = BradleyTerryFull()
    rated = model.rate([[model.rating(*skill)] for _, skill in seats], ranks=[rank for rank, _ in seats])
    after = skills_after(result_of(*(rank for rank, _ in seats)), {n: skill for n, (_, skill) in enumerate(seats, 1)})
    for n, (expected,) in enumerate(rated, 1):
        assert after[n] == pytest.approx((expected.mu, expected.sigma), rel=1e-12)


@given(st.integers(9, 40), skills, skills)
def test_a_large_play_weighs_as_a_table_of_eight(size, own, others):
    def after(count, seat):
        return skills_after(result_of(*range(1, count + 1)), dict.fromkeys(range(1, count + 1), others) | {seat: own})[
            seat
        ]

    assert after(size, 1) == pytest.approx(after(8, 1))
    assert after(size, size) == pytest.approx(after(8, 8))


def test_the_last_of_a_large_play_can_overtake_its_winner():
    known = skills_after(result_of(*range(1, 18)), {})
    for _ in range(20):
        known |= skills_after(Result(1, DAY, 1, (Line(17, 1, True), Line(1, 2, False))), known)
    assert known[17].rating > known[1].rating


@given(st.lists(ranks, max_size=8), st.integers(0, 3))
def test_a_book_stored_after_every_play_ends_as_one_never_stored(history, best_of):
    kept, stored, counting = Book(), Book(), Counting(best_of=best_of)
    for noted in history:
        kept.enter(result_of(*noted), counting)
        stored.enter(result_of(*noted), counting)
        stored = Book.load(json.loads(json.dumps(stored.dump())))
    assert stored == kept


def test_wins_break_a_tie_and_too_few_plays_give_no_rank():
    tallies = {1: Tally(3, 1, 500), 2: Tally(3, 2, 500), 3: Tally(4, 1, 500), 4: Tally(2, 2, 900), 5: Tally(3, 0, 300)}
    assert league_ranks(tallies, minimum_plays=3) == {2: 1, 1: 2, 3: 2, 5: 4}


@pytest.mark.parametrize(
    ("typed", "score"),
    [
        *{"87+77": 164, "27+": 27, "-3": -3, "−3": -3, "10-2-3": 5, "2+3*4": 14, "3x(4+1)": 15, "5+-2": 3}.items(),
        *{
            "12,5": 12.5,
            "1 250": 1250,
            "7/2": 3.5,
            "0": 0,
            "+4": 4,
            "0.1+0.2": 0.3,
            "=4+4": 8,
            "8/2/2": 2,
            "１２": 12,
            "1.25E+03": 1250,
        }.items(),
        *(
            (text, None)
            for text in ("", "abc", "1/0", "9**9**9", "(1", "1 2", "9" * 30, "nan", "1e99", "(" * 300 + "1")
        ),
    ],
)
def test_scores(typed, score):
    assert read_score(typed) == score


@given(st.lists(st.integers(-999, 999), min_size=1, max_size=12))
def test_any_sum_is_read(terms):
    assert read_score("+".join(map(str, terms))) == sum(terms)


@given(st.text() | st.text("0123456789+-*/()., :hT²"))
def test_no_text_breaks_a_reader(text):
    assert isinstance(read_score(text), float | None)
    assert isinstance(read_rank(text), int | None)
    assert (reading := read_date(text)) is None or reading.day_first or reading.month_first


@pytest.mark.parametrize("typed", ["2", "2.0", "2e", "2ème", "2nd", "2de", "#2", "2e ex æquo", "=2"])
def test_ranks(typed):
    assert read_rank(typed) == 2


@pytest.mark.parametrize(
    "typed",
    [
        *("2024-03-09", "2024/3/9", "09/03/2024", "9/3/24", "09.03.2024", "9-3-2024", "20240309", "45360"),
        *("9 mars 2024", "samedi 9 mars 2024", "sam. 09/03/2024", "March 9, 2024", "Mar 9 2024", "09-Mar-24"),
        *("Saturday, March 9th, 2024", "2024-03-09 00:00:00", "2024-03-09T20:15:00Z", "le 9 MARS 2024 à 20h15"),
    ],
)
def test_dates(typed):
    assert read_date(typed).day_first == DAY


def test_times_and_impossible_dates():
    assert read_date("3/9/2024 8:15 PM") == (date(2024, 9, 3), DAY, time(20, 15))
    assert [read_date(typed) for typed in ("31/02/2024", "9 jui 2024", "2024", "2024-03-09 25:00", "1/1/0001")] == [
        None
    ] * 5


def test_a_season_runs_from_september_to_june():
    season = Span(date(2023, 9, 1), date(2024, 6, 30))
    assert school_year(DAY) == school_year(date(2023, 7, 14)) == season
    assert same_span_around(season, date(2021, 1, 5)) == Span(date(2020, 9, 1), date(2021, 6, 30))
    assert same_span_around(season, date(2021, 8, 5)) is None


@given(st.integers(0, 120), st.sampled_from([(2, 4), (3, 8), (2, 2), (4, 5)]), st.integers(2, 10))
def test_tables_are_legal_and_even_whenever_they_can_be(players, limits, wanted):
    smallest, largest = limits
    sizes = table_sizes(players, smallest=smallest, largest=largest, wanted=wanted)
    if players and -(-players // largest) * smallest <= players:
        assert sum(sizes) == players
        assert smallest <= min(sizes) <= max(sizes) <= min(largest, min(sizes) + 1)
    else:
        assert sizes == []


@given(st.integers())
def test_nobody_meets_again_when_that_can_be_avoided(seed):
    known = familiarity(
        [(7, [1, 2, 3]), (7, [4, 5, 6]), (7, [7, 8, 9]), (0, [1, 4, 7]), (0, [2, 5, 8]), (0, [3, 6, 9])]
    )
    tables = seat_tables(range(1, 10), [3, 3, 3], known, seed=seed)
    assert sorted(player for table in tables for player in table) == list(range(1, 10))
    assert repetition(tables, known) == 0


def test_the_older_pairing_is_the_one_repeated():
    known = familiarity([(60, [1, 2]), (60, [3, 4]), (7, [1, 3]), (7, [2, 4]), (1, [1, 4]), (1, [2, 3])])
    assert sorted(map(sorted, seat_tables([1, 2, 3, 4], [2, 2], known, seed=0))) == [[1, 2], [3, 4]]


def test_a_curve_spans_its_drawing_even_within_one_day():
    chart = draw_curve([(DAY, 0), (DAY, 2), (DAY, 4)])
    assert chart.points == "30.0,164.0 181.0,87.0 332.0,10.0"
    assert draw_curve([(DAY, 1)]) is None
