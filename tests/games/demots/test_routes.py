import pytest

from cards.boards.checking import flaws_of
from games.demots.rules import routes
from tests.games.demots.small_town import TOWN


def ends(paths):
    return " ".join(sorted(path[-1] for path in paths))


def test_the_small_town_is_a_legal_board():
    assert flaws_of(TOWN.as_json()) == []


@pytest.mark.parametrize(
    ("origin", "steps", "expected"),
    [
        pytest.param("P", 2, "fork", id="a rond-point is one square"),
        pytest.param("a1", 2, "d1 u1 x1", id="a fork offers every street"),
        pytest.param("fork", 3, "B u3 x2", id="a dead end stops a pawn"),
        pytest.param("u3", 6, "B", id="no exact roll is needed"),
        pytest.param("x2", 1, "x1", id="a pawn walks back out of the impasse"),
        pytest.param("x2", 3, "d1 u1", id="and on, without turning into it again"),
    ],
)
def test_forward(origin, steps, expected):
    assert ends(routes.forward(TOWN, origin, steps)) == expected


@pytest.mark.parametrize(
    ("origin", "steps", "expected"),
    [("u2", 2, "fork"), ("a1", 5, "P"), ("P", 1, ""), ("x1", 3, "x2"), ("d1", 2, "a1")],
)
def test_backward_stops_at_the_start_and_goes_deeper_into_an_impasse(origin, steps, expected):
    assert ends(routes.backward(TOWN, origin, steps)) == expected


@pytest.mark.parametrize(
    ("origin", "expected"),
    [("P", "B u2 x2"), ("u1", "u2"), ("u2", "B"), ("x1", "B u2"), ("x2", "B u2")],
)
def test_the_next_surprise_is_strictly_ahead_on_each_path(origin, expected):
    assert ends(routes.to_next_surprises(TOWN, origin)) == expected


def test_distance_from_the_impasse_counts_the_way_out():
    assert [TOWN.distance_to_bar[square] for square in ("fork", "x1", "x2", "u1", "P")] == [3, 4, 5, 3, 5]
