import pytest
from hypothesis import given

from cards.buildings import rules
from cards.buildings.land import Terrain
from cards.buildings.rules import Target
from scoring import notation
from scoring.rules.grid import places
from scoring.rules.score import Line, Reason, Score, ranks
from scoring.rules.scorer import score, score_table
from tests.scoring.grids import CASES, EXPECTED, FORTY_ONE, SCORED, card_of, grid_of, grids


def case(name):
    return score(notation.parse((CASES / name).read_text()))


def reasons(items):
    return [item.reason for item in items]


@pytest.mark.parametrize("name", SCORED)
def test_worked_grids(name):
    result = case(name)
    assert {**result.lines, "total": result.total} == EXPECTED[name]


def test_each_point_names_its_cells():
    items = score(notation.parse(FORTY_ONE)).items
    assert [(item.terrain, item.amount) for item in items if item.reason is Reason.SEGMENT] == [
        (Terrain.FOREST, 9),
        (Terrain.DESERT, 9),
        (Terrain.ASPHALT, 10),
        (Terrain.WATER, 9),
    ]
    (source,) = (item for item in items if item.line is Line.ENERGY)
    assert places(source.cells) == [(3, 3), (3, 4), (4, 3), (4, 4)]
    assert places(items[-1].cells) == [(5, 2), (6, 8)]


def test_what_just_missed_is_said():
    (six,) = case("six-and-seven.txt").misses
    assert (six.reason, six.terrain, six.amount) == (Reason.SHORT_SEGMENT, Terrain.GRASS, 6)
    assert reasons(case("source-on-edge.txt").misses) == [Reason.SOURCE_ON_EDGE]
    assert [(miss.reason, *places(miss.cells)) for miss in case("covered-relics.txt").misses] == [
        (Reason.BURIED_RELIC, (1, 2)),
        (Reason.BURIED_RELIC, (1, 3)),
        (Reason.BURIED_TOKEN, (1, 4)),
        (Reason.BURIED_RELIC, (1, 5)),
    ]


def test_an_unfinished_community_is_scored_with_a_notice():
    result = case("unfinished.txt")
    assert [(notice.reason, notice.amount) for notice in result.notices] == [(Reason.UNFINISHED, 1)]
    assert reasons(result.misses) == [Reason.SOURCE_NOT_SURROUNDED]


def test_a_relic_under_a_building_does_not_count():
    assert score(grid_of("H1* H1", 0)).relics == 0


def test_a_source_with_something_on_it_still_scores():
    assert score(grid_of("_\n_\n_ _ Sx S@\n_ _ So S")).lines == Score(energy=8, relics=1, inhabitants=1, junk=-1).lines


def test_segments_do_not_wrap_round_the_grid():
    assert score(grid_of("_ _ _ _ H H H H\nH H H H _ _ _ _")).segments == 0


AROUND = """
    _  E@   _   _
    E* H1   H1  Ao
    _  A2@@ A2  E*x
"""


@pytest.mark.parametrize(
    ("rule", "points"),
    [
        (rules.Fixed(points=5), 5),
        (rules.OnEdge(points=1, bonus=3), 1),
        (rules.PerNeighbour(target=Target.WATER), 3),
        (rules.PerNeighbour(target=Target.WATER, diagonals=False), 2),
        (rules.PerNeighbour(target=Target.WATER, points=1, bonus=2, limit=2), 5),
        (rules.PerNeighbour(target=Target.GRASS), 0),
        (rules.PerNeighbour(target=Target.INHABITANT), 3),
        (rules.PerNeighbour(target=Target.RELIC), 2),
        (rules.PerNeighbour(target=Target.BUILDING), 1),
        (rules.PerNeighbour(target=Target.JUNK, bonus=-2), -2),
        (rules.PerNeighbour(target=Target.SOURCE), 0),
        (rules.PerInCommunity(target=Target.INHABITANT, every=2, bonus=4), 4),
        (rules.PerInCommunity(target=Target.BUILDING), 2),
        (rules.PerRelicKind(bonus=2), 4),
        (rules.PerCopy(points=1), 1),
        (rules.PerInhabitantOn(), 0),
    ],
)
def test_what_a_card_is_worth(rule, points):
    assert score(grid_of(AROUND, card_of(rule), 0)).buildings == points


def test_the_edge_includes_a_missing_tile():
    card = card_of(rules.OnEdge(points=1, bonus=3))
    assert score(grid_of("H1 H1", card)).buildings == 4
    assert score(grid_of(". .\n. . H1 H1", card)).buildings == 4


def test_a_source_next_to_a_building_counts_once():
    assert score(grid_of("S S H1\nS S H1", card_of(rules.PerNeighbour(target=Target.SOURCE)))).buildings == 1


def test_inhabitants_on_a_building_score_twice():
    result = score(grid_of("H1@@ H1@", card_of(rules.PerInhabitantOn(bonus=2))))
    assert (result.inhabitants, result.buildings) == (3, 6)


def test_each_copy_scores_for_the_others():
    card = card_of(rules.PerCopy(points=1, bonus=2))
    other = card_of(rules.Fixed(), name="Autre")
    assert score(grid_of("H1 H1 A2 A2 H3 H3 A4 A4", card, card, card, other)).buildings == 3 * 5


def test_relics_of_no_stated_kind_prove_only_one_kind():
    card = card_of(rules.PerRelicKind())
    vague = score(grid_of("H1 H1 F* D* F*f", card))
    assert (vague.buildings, reasons(vague.notices)) == (1, [Reason.UNNAMED_RELICS])
    exact = score(grid_of("H1 H1 F*c D*t F*f D*f Fo D*bx", card))
    assert (exact.buildings, exact.notices) == (4, ())


@pytest.mark.parametrize(
    ("options", "points"),
    [({}, [10, 10, 0]), ({"ties_win": False}, [0, 0, 0]), ({"once": True}, [5, 5, 0])],
)
def test_the_most_copies_is_settled_across_the_table(options, points):
    card = card_of(rules.MostCopies(bonus=5, **options))
    two, one = grid_of("H1 H1 A2 A2", card, card), grid_of("H1 H1", card)
    assert [result.buildings for result in score_table([two, two, one])] == points


def test_the_largest_segment_is_settled_across_the_table():
    card = card_of(rules.LargestSegment(points=1, bonus=4))
    of_grass = card_of(rules.LargestSegment(points=1, bonus=4, terrain=Terrain.GRASS))
    asphalt = grid_of("A A A A")
    assert score_table([grid_of("H1 H1 H", card), asphalt])[0].buildings == 1
    assert score_table([grid_of("H1 H1 H", of_grass), asphalt])[0].buildings == 5
    assert score_table([grid_of("A1 A1", of_grass), asphalt])[0].buildings == 1


def test_a_comparison_without_every_grid_says_what_it_assumed():
    grid = grid_of("H1 H1", card_of(rules.MostCopies(bonus=4)))
    assert (score(grid).buildings, reasons(score(grid).notices)) == (4, [Reason.ASSUMED_ALONE])
    assert reasons(score_table([grid], unseen=1)[0].notices) == [Reason.ASSUMED_UNSEEN]
    assert score_table([grid, grid_of("A1 A1 A1", 3)])[0].notices == ()
    assert reasons(score_table([grid, grid_of("A1 A1", 3)])[0].notices) == [Reason.ASSUMED_NO_COPY]


def test_a_card_drawn_in_another_shape_is_scored_with_a_notice():
    result = score(grid_of("H1 H1 H1", card_of(rules.Fixed(points=2), shape="##/#.")))
    assert (result.buildings, reasons(result.notices)) == (2, [Reason.OTHER_SHAPE])


def test_a_tie_goes_to_the_most_buildings_and_is_otherwise_shared():
    def scored(total, buildings):
        return Score(relics=total, building_count=buildings)

    assert ranks([scored(30, 2), scored(30, 3), scored(31, 0)]) == [3, 2, 1]
    assert ranks([scored(30, 2), scored(30, 2), scored(29, 9)]) == [1, 1, 3]


@given(grids(), grids())
def test_turning_or_mirroring_a_grid_keeps_its_score(grid, rival):
    expected = score_table([grid, rival])[0].lines
    for _ in range(4):
        grid = grid.turned()
        assert score_table([grid, rival])[0].lines == expected
        assert score_table([grid.mirrored(), rival])[0].lines == expected


@given(grids())
def test_the_explanation_adds_up_to_the_total(grid):
    result = score(grid)
    assert sum(item.points for item in result.items) == result.total
    assert all(item.cells for item in result.items + result.misses)


@given(grids())
def test_segments_agree_with_a_plain_walk_over_the_cells(grid):
    left = {divmod(index, 8): cell.terrain for index, cell in enumerate(grid.cells) if cell}
    large = 0
    while left:
        start, terrain = left.popitem()
        segment = [start]
        for row, column in segment:
            for side in ((row + 1, column), (row - 1, column), (row, column + 1), (row, column - 1)):
                if left.get(side) == terrain:
                    del left[side]
                    segment.append(side)
        large += len(segment) >= 7
    assert score(grid).segments == 3 * large
