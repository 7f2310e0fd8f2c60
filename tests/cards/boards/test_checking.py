import pytest
from django.core.exceptions import ValidationError
from hypothesis import given
from hypothesis import strategies as st

from cards.boards.checking import flaws_of
from cards.boards.drawing import town_svg
from cards.boards.starter_town import STARTER_TOWN
from cards.boards.town import Town
from cards.models import Board


def changed(square_id, **fields):
    layout = STARTER_TOWN.as_json()
    next(square for square in layout["squares"] if square["id"] == square_id).update(fields)
    return layout


def test_the_starter_board_is_legal_and_has_the_rulebooks_streets():
    assert flaws_of(STARTER_TOWN.as_json()) == []
    names = {street.name for street in STARTER_TOWN.streets}
    assert len(names) >= 10
    assert {"Boulevard du Crime", "Boulevard du Paradis", "Rue des Mots Durs", "Impasse du Désespoir"} <= names


@pytest.mark.parametrize(
    ("layout", "flaw"),
    [
        (changed("r1", next=["crime-1"]), ("unreachable", "paradis-1")),
        (changed("crime-6", next=[]), ("no_way_to_bar", "crime-6")),
        (changed("r2", kind="image"), ("image_without_street", "r2")),
        (changed("desespoir-3", next=["r4"]), ("impasse", "desespoir-3")),
        (changed("r2", next=["nowhere"]), ("unknown_square", "r2")),
        (changed("r2", kind="bar"), ("ends", "")),
        (changed("r2", x=999), ("outside", "r2")),
    ],
)
def test_a_broken_board_names_the_rule_and_the_square(layout, flaw):
    assert flaw in flaws_of(layout)


@pytest.mark.django_db
def test_a_board_that_goes_back_is_refused_on_save():
    with pytest.raises(ValidationError, match="tournent en rond"):
        Board(name="Boucle", layout=changed("r4", next=["quiproquos-1", "r3"])).save()


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(max_size=4) | st.sampled_from(list(STARTER_TOWN.square)),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=4), inner, max_size=2),
    max_leaves=4,
)


@given(st.sampled_from(list(STARTER_TOWN.square)), st.sampled_from(["id", "kind", "x", "next", "street"]), JSON)
def test_any_edit_is_either_refused_or_leaves_every_square_a_way_to_the_bar(square, field, value):
    layout = changed(square, **{field: value})
    if not flaws_of(layout):
        town = Town.from_json(layout)
        assert set(town.distance_to_bar) == set(town.square)


def test_a_streets_name_stays_text_in_the_drawing():
    layout = STARTER_TOWN.as_json()
    layout["streets"][0]["name"] = "<script>&"
    assert "&lt;script&gt;&amp;" in town_svg(Town.from_json(layout))


def test_a_cut_link_is_blamed_on_its_two_ends_only():
    assert flaws_of(changed("incipit-2", next=[])) == [("no_way_to_bar", "incipit-2"), ("unreachable", "incipit-3")]
    for square in STARTER_TOWN.squares:
        if square.next and square.id not in STARTER_TOWN.impasse_squares:
            first, *others = flaws_of(changed(square.id, next=[]))
            assert first == ("no_way_to_bar", square.id)
            assert {flaw.place for flaw in others} <= set(square.next)
