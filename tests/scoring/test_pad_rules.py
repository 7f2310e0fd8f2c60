"""A pad that counts by cards scores as the grid of the same community does."""

import random
from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st

from cards.buildings import rules
from cards.buildings.card import Card, Colour
from cards.buildings.land import Terrain
from cards.buildings.rules import Target
from scoring.notation.storage import community_from_json, community_to_json
from scoring.rules.pad import Built, Pad
from scoring.rules.score import Reason, ranks
from scoring.rules.table import score_all
from scoring.views import pad_cards
from tests.scoring.grids import grid_of, random_grid

POINTS = {"points": st.integers(-3, 9), "bonus": st.integers(-3, 9)}
LIMIT = {"limit": st.none() | st.integers(1, 4)}
LEAD = {"ties_win": st.booleans(), "once": st.booleans()}
TARGET = st.sampled_from(Target)
RULES = st.one_of(
    st.builds(rules.Fixed, points=POINTS["points"]),
    st.builds(rules.OnEdge, **POINTS),
    st.builds(rules.PerNeighbour, **POINTS, **LIMIT, target=TARGET, diagonals=st.booleans()),
    st.builds(rules.PerInCommunity, **POINTS, **LIMIT, target=TARGET, every=st.integers(1, 4)),
    st.builds(rules.PerRelicKind, **POINTS),
    st.builds(rules.PerCopy, **POINTS, **LIMIT),
    st.builds(rules.PerInhabitantOn, **POINTS, **LIMIT),
    st.builds(rules.MostCopies, **POINTS, **LEAD),
    st.builds(rules.LargestSegment, **POINTS, **LEAD, terrain=st.none() | st.sampled_from(Terrain)),
)


def card(rule, name="Essai"):
    return Card.typed_in(name, Colour.VIOLET, rule)


def community(seed, cards):
    grid, chance = random_grid(seed), random.Random(seed)
    return replace(grid, buildings={number: chance.choice([*cards, *cards, 4]) for number in grid.buildings})


def through_the_form_and_the_database(pad, cards):
    lines = pad_cards.lines_for(cards)
    typed = replace(pad, **pad_cards.counted(pad_cards.values_of(pad, lines), lines))
    return community_from_json(community_to_json(typed))


@given(
    st.lists(RULES, min_size=5, max_size=5),
    st.lists(st.tuples(st.integers(0, 2**32), st.booleans()), min_size=2, max_size=4),
)
def test_any_mix_of_pads_and_grids_scores_as_the_grids_do(five, players):
    cards = [card(rule, name) for rule, name in zip(five, "ABCDE", strict=True)]
    grids = [community(seed, cards) for seed, _counts in players]
    pads = [through_the_form_and_the_database(Pad.counted_on(grid, cards), cards) for grid in grids]
    mixed = [pad if counts else grid for grid, pad, (_seed, counts) in zip(grids, pads, players, strict=True)]
    painted = score_all(grids)
    for table in (pads, mixed):
        scores = score_all(table)
        assert [(s.lines, s.building_count) for s in scores] == [(s.lines, s.building_count) for s in painted]
        assert ranks(scores) == ranks(painted)


def buildings(*table):
    return [score.buildings for score in score_all(table)]


def test_twice_and_once_on_the_edge():
    assert Pad(built=(Built(card(rules.OnEdge(points=2, bonus=3)), (1, 0)),)).score().buildings == 7


def test_a_limit_holds_for_each_copy():
    wash_house = card(rules.PerNeighbour(points=1, bonus=1, target=Target.WATER, limit=3))
    assert Pad(built=(Built(wash_house, (5, 1)),)).score().buildings == 6


def test_a_pad_takes_a_majority_from_a_grid_or_shares_it():
    most = card(rules.MostCopies(points=1, bonus=4, once=True))
    grid, once, twice = grid_of("H1 H1", most), Pad(built=(Built(most, (0,)),)), Pad(built=(Built(most, (0, 0)),))
    assert buildings(grid, twice) == [1, 6]
    assert buildings(grid, once) == [5, 5]
    assert buildings(grid, Pad()) == [5, 0]
    assert [score.notices for score in score_all([grid, twice, Pad()])] == [(), (), ()]


def test_a_comparison_with_someone_who_gave_no_figure_says_so():
    largest = card(rules.LargestSegment(bonus=5))
    mine = Pad(built=(Built(largest, (0,)),), measures={"largest": 9})
    assert [notice.reason for notice in score_all([mine, Pad()])[0].notices] == [Reason.ASSUMED_UNCOUNTED]
    assert score_all([mine, Pad(measures={"largest": 8})])[0].notices == ()
    assert buildings(mine, Pad(measures={"largest": 10})) == [0, 0]


def test_a_card_corrected_to_need_another_figure_says_that_it_is_missing():
    fixed, by_kind = card(rules.Fixed(points=2)), card(rules.PerRelicKind(points=2))
    pad = Pad(relics=3, built=(Built(fixed, (0,)),)).with_cards({fixed: by_kind})
    assert [notice.reason for notice in pad.score().notices] == [Reason.MISSING_COUNT]
    assert replace(pad, relics=0).score().notices == ()


def test_a_pad_without_cards_is_stored_as_it_always_was():
    lines = {"segments": 0, "sources": 0, "relics": 2, "inhabitants": 0, "buildings": [3], "junk": 0}
    assert community_to_json(Pad(relics=2, buildings=(3,))) == {"format": 1, "pad": lines}
